package programs.kotlin

import kotlin.coroutines.Continuation
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.resume
import kotlin.coroutines.startCoroutine
import kotlin.coroutines.suspendCoroutine

private val parked = ArrayDeque<Continuation<Unit>>()

suspend fun pause(): Unit = suspendCoroutine { parked.add(it) }

/** Runs a coroutine to its end on this thread. */
fun <T> await(block: suspend () -> T): T {
    val outcomes = ArrayList<Result<T>>()
    block.startCoroutine(Continuation(EmptyCoroutineContext) { outcomes.add(it) })
    while (outcomes.isEmpty()) {
        parked.removeFirst().resume(Unit)
    }
    return outcomes[0].getOrThrow()
}

@JvmInline
value class Coupon(val code: String)

interface Source {
    suspend fun fetch(id: Long): String
}

open class Loader : Source {
    suspend fun load(): Int {
        pause()
        pause()
        return 1
    }

    suspend fun `count all`(): Int {
        pause()
        pause()
        return 1
    }

    suspend fun isReady() = true

    suspend fun size() = 1L

    suspend fun coupon() = Coupon("real")

    suspend fun ids(): List<Long> = listOf(1)

    suspend fun save() {
        pause()
        pause()
    }

    suspend fun depth(levels: Int): Int {
        pause()
        return if (levels == 0) 0 else depth(levels - 1) + 1
    }

    override suspend fun fetch(id: Long): String {
        pause()
        pause()
        return "real"
    }

    open suspend fun audit(): Int {
        pause()
        return probe()
    }

    open suspend fun refresh(): Int {
        pause()
        return 1
    }

    private suspend fun hidden(): Int {
        pause()
        return 1
    }

    suspend fun reveal() = hidden()

    companion object {
        @JvmStatic
        suspend fun shared(): Int {
            pause()
            return 1
        }
    }
}

class CachingLoader : Loader() {
    override suspend fun refresh(): Int = super.refresh() + 1
}
