package peers;

import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.instrument.Instrumentation;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import programs.Price;

/** Stubs the method of {@code Subject} that the agent's option names, with inlined Byte Buddy advice. */
public final class AdviceAgent {
    public static boolean spent;

    private AdviceAgent() {}

    public static void premain(String method, Instrumentation instrumentation) {
        Advice advice = Advice.to(condition(method), method.equals("object") ? NewPrice.class : Seven.class);
        new AgentBuilder.Default()
                .disableClassFormatChanges()
                .type(named("programs.Subject"))
                .transform((builder, type, loader, module, domain) -> builder.visit(advice.on(named(method))))
                .installOn(instrumentation);
    }

    private static Class<?> condition(String method) {
        switch (method) {
            case "onInt":
                return OnInt.class;
            case "onString":
                return OnString.class;
            case "once":
                return Once.class;
            default:
                return Always.class;
        }
    }

    static final class Always {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean fires() {
            return true;
        }
    }

    static final class OnInt {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean fires(@Advice.Argument(0) int id) {
            return id == 42;
        }
    }

    static final class OnString {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean fires(@Advice.Argument(0) String user) {
            return "admin".equals(user);
        }
    }

    static final class Once {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean fires() {
            if (spent) {
                return false;
            }
            spent = true;
            return true;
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

    static final class NewPrice {
        @Advice.OnMethodExit
        static void replace(@Advice.Return(readOnly = false) Price result) {
            result = new Price(7);
        }
    }
}
