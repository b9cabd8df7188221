package acme

class Till(private val currency: String) {
    fun label(amount: Int) = "$amount $currency"

    fun open() {
        error("no drawer")
    }

    companion object {
        fun limit() = 500L
    }
}

object Rates {
    val vat get() = 20
}

fun discount(item: Int = 0) = item / 10

fun newTill() = Till("USD")
