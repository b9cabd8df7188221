package programs.kotlin

fun price() = Shop.price()
fun rate() = Shop.rate()
fun tax() = Shop.tax()
fun both() = listOf(Shop().both(), Shop.both(""))
fun companionProperty() = Shop.limit
fun companionInternal() = Shop.hidden()
fun namedCompanion() = Depot.size()
fun interfaceCompanion() = Scale.unit()
fun objects() = listOf(Registry.count(), Registry.total())
fun properties() = Shop().run { title = "set"; listOf(stock, title, isOpen, margin) }
fun internals() = listOf(Shop().secret(), Account().fee(), Savings().fee())
fun valueClasses() = listOf(Shop().charge(Cents(5)), Shop().refund(Cents(5)), Shop().balance().amount, Cents(1).doubled())
fun boxed() = listOf<Any>(Cents(1)).toString()
fun defaults() = listOf(Shop().greet(), Shop().greet("bob", 2))
fun spaces() = Shop().`adds two items`()
fun sum() = Shop().sum(1, 2, intArrayOf(), "")
fun defaultMethod() = KitchenScale().weigh()
fun topLevels() = listOf(topLevel(), "a".shout())
fun multiFile() = listOf(rounded(1), padded(), revealed())
fun library() = "a b".substringAfterLast(' ')
fun hang() = Depot.hang()
fun review() = Shop.review()
fun audits() = listOf(probe(), Shop().audit(), Depot.audit(), await { Loader().audit() })

fun load() = await { Loader().load() + 1 }
fun count() = await { Loader().`count all`() }
fun ids() = await { Loader().ids() }
fun zeroes() = await { listOf(Loader().isReady(), Loader().size()) }
fun coupon() = await { Loader().coupon().code }
fun save() = await { listOf(Loader().save()) }
fun depth() = await { Loader().depth(2) }
fun fetch() = await { Loader().fetch(1) }
fun refresh() = await { CachingLoader().refresh() }
fun reveal() = await { Loader().reveal() }
fun shared() = await { Loader.shared() }
