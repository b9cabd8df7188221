package peers;

import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicLong;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;

/** Stubs {@code Subject.ofInt} with inlined Byte Buddy advice that counts its calls, and prints that count at exit. */
public final class AdviceAgent {
    public static final AtomicLong CALLS = new AtomicLong();

    private AdviceAgent() {}

    public static void premain(String stub, Instrumentation instrumentation) {
        Advice advice = Advice.to(stub.equals("CONSTANT") ? Always.class : OnInt.class, Seven.class);
        new AgentBuilder.Default()
                .disableClassFormatChanges()
                .type(named("programs.Subject"))
                .transform((builder, type, loader, module, domain) -> builder.visit(advice.on(named("ofInt"))))
                .installOn(instrumentation);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(CALLS)));
    }

    static final class Always {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean fires() {
            CALLS.incrementAndGet();
            return true;
        }
    }

    static final class OnInt {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean fires(@Advice.Argument(0) int id) {
            CALLS.incrementAndGet();
            return id == 42;
        }
    }

    static final class Seven {
        @Advice.OnMethodExit
        static void replace(@Advice.Enter boolean fired, @Advice.Return(readOnly = false) int result) {
            if (fired) {
                result = 7;
            }
        }
    }
}
