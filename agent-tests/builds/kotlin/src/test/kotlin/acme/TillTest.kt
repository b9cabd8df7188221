package acme

import earlyret.EarlyReturn
import earlyret.junit.ForceReturn
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertSame
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows

class TillTest {
    @Test
    @ForceReturn("acme.TillKt.discount = 1 times 1")
    @ForceReturn("acme.TillKt.discount = 2")
    fun repeatsTheAnnotation() {
        assertEquals(listOf(1, 2), listOf(discount(0), discount(0)))
    }

    @Test
    fun stubsByName() {
        EarlyReturn.on("acme.Shop.price(int)").`when`("arg0 == 42").returns(7).use {
            assertEquals(7, Shop.price(42))
            assertEquals(101, Shop.price(1))
        }
    }

    @Test
    fun answersWithALambda() {
        val till = Till("EUR")
        EarlyReturn.onMethod { till.label(0) }.answers { call -> "about ${call.proceed()}" }.use { stub ->
            assertEquals("about 5 EUR", till.label(5))
            assertEquals(5, stub.recorded().single().arg(0))
        }
    }

    @Test
    fun namesEachKindOfFunctionWithALambda() {
        EarlyReturn.onMethod { discount(0) }.returns(3).use { assertEquals(3, discount(500)) }
        EarlyReturn.onMethod { discount() }.returns(3).use { assertEquals(3, discount(500)) }
        EarlyReturn.onMethod { Till.limit() }.returns(9L).use { assertEquals(9L, Till.limit()) }
        EarlyReturn.onMethod { Rates.vat }.returns(5).use { assertEquals(5, Rates.vat) }
        EarlyReturn.onMethod { Shop.price(0) }.returns(7).use { assertEquals(7, Shop.price(1)) }
    }

    @Test
    fun namesAFunctionWithAReference() {
        val till = Till("EUR")
        EarlyReturn.onMethod(till::open).answers { }.use { stub ->
            till.open()
            assertEquals(1L, stub.fired())
        }
        EarlyReturn.onMethod(Till::limit).returns(9L).use { assertEquals(9L, Till.limit()) }
        EarlyReturn.onMethod(::newTill).returns(till).use { assertSame(till, newTill()) }
    }

    @Test
    fun stubsOneInstance() {
        val euros = Till("EUR")
        EarlyReturn.on(Till::class.java, "label", Int::class.java).onInstance(euros).returns("free").use {
            assertEquals("free", euros.label(5))
            assertEquals("5 USD", Till("USD").label(5))
        }
    }

    @Test
    fun stubsACallSite() {
        val euros = Till("EUR")
        EarlyReturn.on("new acme.Till").`in`("acme.TillKt").returns(euros).use { assertSame(euros, newTill()) }
    }

    @Test
    fun throws() {
        val failure = ArithmeticException("jammed")
        EarlyReturn.on("acme.Till.open").throwing(failure).use {
            assertSame(failure, assertThrows<ArithmeticException> { Till("EUR").open() })
        }
    }
}
