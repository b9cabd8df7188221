package programs.scala

object Cfg {
  def limit = 1
  val retries = 1
  lazy val port = 1
  var name = "real"
  private def hidden = 1
  def reveal = hidden
  def audit = Inner.probe
  def pad(width: Int = 1) = width

  object Inner {
    def depth = 1
    def probe = 1
  }
}

class Money(val cents: Int) {
  def +(other: Money) = cents + other.cents
  def <=(other: Money) = cents <= other.cents
  def ::(more: Int) = cents + more
  def unary_- = -cents
  def scale = 1
}

object Money {
  def zero = 0
  def scale(by: Int) = 1
}

trait Greeter {
  def greet = "real"
  def wave = "real"
}

class Host extends Greeter

class Guest extends Greeter {
  override def greet = super.greet + "!"
}

object Porter extends Greeter

class Service {
  def status = 1
}

object Billing extends Service

class Meters(val length: Int) extends AnyVal {
  def doubled = length * 2
}

package object util {
  def helper = 1
}
