// The language's features that reach its standard library, coroutines included.

import java.io.File
import kotlin.concurrent.thread
import kotlin.coroutines.*
import kotlin.properties.Delegates

data class Reading(val sensor: String, val value: Double = 0.0)

enum class Level { LOW, HIGH }

sealed class Shape {
    class Circle(val radius: Double) : Shape()
    object Point : Shape()
}

class Thermostat {
    val name by lazy { "hall".also { println("naming") } }
    var target by Delegates.observable(20) { property, old, new -> println("${property.name}: $old to $new") }
    lateinit var owner: String
}

fun Shape.area() = when (this) {
    is Shape.Circle -> kotlin.math.PI * radius * radius
    Shape.Point -> 0.0
}

inline fun <reified T> List<Any>.count() = filterIsInstance<T>().size

tailrec fun gcd(a: Long, b: Long): Long = if (b == 0L) a else gcd(b, a % b)

val fibonacci = sequence {
    var pair = 0 to 1
    while (true) {
        yield(pair.first)
        pair = pair.second to pair.first + pair.second
    }
}

fun main() {
    val readings = "t1=20.5; t2=19; t1=22".split(";").map { it.trim().split("=") }.map { (k, v) -> Reading(k, v.toDouble()) }
    println(readings.groupBy { it.sensor }.mapValues { (_, all) -> all.map(Reading::value).average() })
    println(readings.sortedByDescending { it.value }.first().copy(sensor = "top"))
    println("%.2f %s".format(Shape.Circle(2.0).area(), enumValueOf<Level>("HIGH")))
    println("${listOf(1, "a", 2L, 3).count<Int>()} ${gcd(1L shl 40, 6_000)} ${(10 downTo 1 step 4).toList()}")
    println(fibonacci.filter { it % 2 == 0 }.take(6).windowed(2, 2).joinToString())
    println(Regex("(\\w+)@(\\w+)").replace("ann@home") { it.groupValues.drop(1).reversed().joinToString(" of ") })

    with(Thermostat()) {
        target += name.length + name.length
        println(runCatching { owner }.exceptionOrNull())
    }
    println(runCatching { System.getProperty("absent")!! }.exceptionOrNull()?.javaClass)

    val task = suspend { suspendCoroutine<Int> { waiting -> thread { waiting.resume(41) } } + 1 }
    val done = java.util.concurrent.CompletableFuture<Result<Int>>()
    task.startCoroutine(Continuation(EmptyCoroutineContext) { done.complete(it) })
    println(done.get())

    File("notes.txt").apply { writeText("één\ntwee\n") }.useLines { println(it.map(String::length).toList()) }
    val stream = AutoCloseable { throw IllegalStateException("closing") }
    println(runCatching { java.io.Closeable(stream::close).use { error("using") } }.exceptionOrNull()?.message)
}
