package programs.kotlin

class Shop {
    companion object {
        @JvmStatic fun price() = 1
        @JvmStatic fun rate() = 1
        fun tax() = 1
        @JvmStatic fun review() = probe()
        fun both(text: String) = 1
        @JvmStatic val limit: Int get() = 1
        internal fun hidden() = 1
    }

    fun both() = 1
    val stock: Int get() = 1
    var title: String = "real"
    val isOpen: Boolean get() = true
    internal fun secret() = 1
    internal val margin: Int get() = 1
    fun charge(amount: Cents) = 1
    internal fun refund(amount: Cents) = 1
    fun balance(): Cents = Cents(1)
    fun greet(name: String = "ann", times: Int = 1) = name
    @JvmOverloads fun pack(size: Int = 1, label: String = "box") = size
    fun `adds two items`() = 1
    fun sum(first: Int, second: Int?, rest: IntArray, other: Any) = 1
    internal fun audit() = probe()
}

class Depot {
    companion object Factory {
        fun size() = 1
        fun audit() = probe()

        @JvmStatic
        fun hang(): Int {
            println("hanging")
            while (true) Thread.sleep(60_000)
        }
    }
}

interface Scale {
    fun weigh() = 1

    companion object {
        fun unit() = 1
    }
}

class KitchenScale : Scale

object Registry {
    fun count() = 1
    @JvmStatic fun total() = 1
}

@JvmInline
value class Cents(val amount: Long) {
    fun doubled() = amount * 2
}

open class Account {
    internal open fun fee() = 1
}

class Savings : Account() {
    override fun fee() = 2
}

fun topLevel() = 1
fun probe() = 1
fun String.shout() = uppercase()
