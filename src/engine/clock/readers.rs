//! Which classes read the moved clock, and which keep the real one.

use crate::classfile::redirect::Redirect;

pub(super) const CURRENT_TIME_MILLIS: &str = "currentTimeMillis";

const fn same(class: &'static str, name: &'static str, descriptor: &'static str) -> Redirect {
    Redirect { class, name, descriptor, stand_in: (name, descriptor) }
}

/// For the program, and most of the JDK.
pub(super) const MOVED: &[Redirect] = &[
    same("java/lang/System", CURRENT_TIME_MILLIS, "()J"),
    same("jdk/internal/misc/VM", "getNanoTimeAdjustment", "(J)J"),
    same("java/util/concurrent/locks/LockSupport", "parkUntil", "(J)V"),
    same("java/util/concurrent/locks/LockSupport", "parkUntil", "(Ljava/lang/Object;J)V"),
];

const WAITS_FOR_DATE: &[Redirect] = &[Redirect {
    class: "java/util/Date",
    name: "getTime",
    descriptor: "()J",
    stand_in: ("realTime", "(Ljava/util/Date;)J"),
}];

const TELLS_SCHEDULED_TIME: &[Redirect] = &[Redirect {
    class: "java/util/TimerTask",
    name: "nextExecutionTime",
    descriptor: "J",
    stand_in: ("nextExecutionTime", "(Ljava/util/TimerTask;)J"),
}];

const WAITS_BY_INSTANTS: &[Redirect] = &[
    Redirect {
        class: "java/time/Instant",
        name: "now",
        descriptor: "()Ljava/time/Instant;",
        stand_in: ("realInstant", "()Ljava/time/Instant;"),
    },
    Redirect {
        class: "java/util/Timer",
        name: "schedule",
        descriptor: "(Ljava/util/TimerTask;Ljava/util/Date;)V",
        stand_in: ("scheduleAtRealTime", "(Ljava/util/Timer;Ljava/util/TimerTask;Ljava/util/Date;)V"),
    },
];

/// The code that keeps the real clock, and exceptions within it, by how its names start. The first match applies.
const REAL: &[(&str, &[Redirect])] = &[
    ("jdk/internal/logger/", MOVED),
    ("java/util/TimerTask", TELLS_SCHEDULED_TIME),
    ("java/util/TimerThread", &[]),
    ("java/util/Timer", WAITS_FOR_DATE),
    ("java/util/concurrent/locks/", WAITS_FOR_DATE),
    ("jdk/internal/net/http/", WAITS_BY_INSTANTS),
    ("jdk/jfr/", WAITS_BY_INSTANTS),
    ("jdk/management/jfr/", WAITS_BY_INSTANTS),
    // These time waits, idle connections and leases by the wall clock.
    ("java/lang/", &[]),
    ("java/util/concurrent/", &[]),
    ("java/io/", &[]),
    ("java/net/SocksSocketImpl", &[]),
    ("java/rmi/", &[]),
    ("com/sun/corba/se/", &[]),
    ("com/sun/jmx/remote/", &[]),
    ("com/sun/jmx/snmp/", &[]),
    ("com/sun/jndi/dns/", &[]),
    ("com/sun/jndi/ldap/", &[]),
    ("sun/jvmstat/", &[]),
    ("sun/misc/", &[]),
    ("sun/net/dns/", &[]),
    ("sun/net/httpserver/", &[]),
    ("sun/net/www/http/", &[]),
    ("sun/nio/", &[]),
    ("sun/print/", &[]),
    ("sun/rmi/", &[]),
    ("sun/security/pkcs11/", &[]),
    ("sun/security/provider/NativePRNG", &[]),
    ("sun/security/provider/SeedGenerator", &[]),
    ("sun/security/smartcardio/", &[]),
    // These also compare it with times from native code.
    ("com/sun/media/sound/", &[]),
    ("java/awt/", &[]),
    ("javax/swing/", &[]),
    ("sun/awt/", &[]),
    ("sun/java2d/", &[]),
    ("sun/swing/", &[]),
    // Besides such waits, these hold reflection, which starts with a native call and later generates a class. It must
    // not change clocks on the way.
    ("jdk/internal/", &[]),
    ("sun/reflect/", &[]),
    // These time tests, which may move the clock as they run.
    ("junit/", &[]),
    ("org/apache/maven/surefire/", &[]),
    ("org/gradle/internal/time/", &[]),
    ("org/junit/", &[]),
    ("org/testng/", &[]),
];

/// What to redirect in the class with this internal name.
pub(super) fn redirects_for(class: &[u8]) -> &'static [Redirect] {
    REAL.iter().find(|(start, _)| class.starts_with(start.as_bytes())).map_or(MOVED, |(_, redirects)| redirects)
}
