@file:JvmName("Tools")
@file:JvmMultifileClass

package programs.kotlin

fun rounded(number: Int) = number
fun padded(text: String = "real") = text

private fun concealed() = 1
fun revealed() = concealed()
