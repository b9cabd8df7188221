package programs.scala

import java.util.Arrays.asList

object Calls {
  def limit = Cfg.limit
  def members = { Cfg.name = "set"; asList[Any](Cfg.retries, Cfg.port, Cfg.name, Cfg.reveal, Cfg.pad()) }
  def nested = Cfg.Inner.depth
  def companions = asList(new Money(1).scale, Money.scale(2), Money.zero)
  def operators = { val one = new Money(1); asList[Any](one + one, one <= one, 1 :: one, -one) }
  def traits = asList(new Host().greet, new Guest().greet, Porter.greet)
  def waves = asList(new Host().wave, new Guest().wave, Porter.wave)
  def inherited = asList(Billing.status, new Service().status)
  def valueClass = new Meters(1).doubled
  def packageObject = util.helper
  def audits = asList(Cfg.Inner.probe, Cfg.audit)
}
