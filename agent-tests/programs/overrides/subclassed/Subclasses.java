package programs.overrides.subclassed;

import static programs.support.Probes.repeat;

import java.util.concurrent.Callable;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import net.bytebuddy.implementation.MethodDelegation;
import net.bytebuddy.implementation.bind.annotation.RuntimeType;
import net.bytebuddy.implementation.bind.annotation.SuperCall;
import net.bytebuddy.matcher.ElementMatchers;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.cglib.proxy.Enhancer;
import programs.support.Probes;

/** Calls through the subclasses that Spring, CGLIB and Byte Buddy generate. Each method is for one rule. */
public final class Subclasses {
    private static final int ADVICES = 10;

    private Subclasses() {}

    public static void main(String[] probes) {
        Probes.run(Subclasses.class, probes);
    }

    public static class Account {
        int id;

        public String spring() { return "real"; }
        public String springTwice() { return "real"; }
        public String owned() { return "real"; }
        public String returned() { return "real"; }
        public String enhanced() { return "real"; }
        public String superCall() { return "real"; }
        public String delegated() { return "real"; }
    }

    public static final class CallsSuper {
        private CallsSuper() {}

        @RuntimeType
        public static Object intercept(@SuperCall Callable<?> real) throws Exception {
            return real.call();
        }
    }

    private static Account advised(Account target) {
        ProxyFactory factory = new ProxyFactory(target);
        factory.setProxyTargetClass(true);
        for (int count = 0; count < ADVICES; count++) {
            factory.addAdvice((MethodInterceptor) MethodInvocation::proceed);
        }
        return (Account) factory.getProxy();
    }

    private static Account generated(DynamicType.Builder<Account> subclass, Implementation code) throws Exception {
        return subclass.method(ElementMatchers.isDeclaredBy(Account.class)).intercept(code).make()
                .load(Account.class.getClassLoader()).getLoaded().getConstructor().newInstance();
    }

    static Object spring() {
        return repeat(4, advised(new Account())::spring);
    }

    static Object springTwice() {
        return repeat(4, advised(advised(new Account()))::springTwice);
    }

    static Object owned() {
        Account target = new Account();
        target.id = 3;
        return repeat(4, advised(target)::owned);
    }

    static Object returned() {
        return advised(new Account()).returned();
    }

    static Object enhanced() {
        org.springframework.cglib.proxy.MethodInterceptor callsSuper =
                (self, method, arguments, real) -> real.invokeSuper(self, arguments);
        Enhancer enhancer = new Enhancer();
        enhancer.setSuperclass(Account.class);
        enhancer.setContextClass(Account.class);
        enhancer.setCallback(callsSuper);
        return repeat(4, ((Account) enhancer.create())::enhanced);
    }

    static Object superCall() throws Exception {
        return repeat(4, generated(new ByteBuddy().subclass(Account.class), MethodDelegation.to(CallsSuper.class))
                ::superCall);
    }

    static Object delegated() throws Exception {
        Account target = new Account();
        Implementation forwards = InvocationHandlerAdapter.of((self, method, arguments) -> method.invoke(target));
        return repeat(4, generated(new ByteBuddy().subclass(Account.class).name("any.Name"), forwards)::delegated);
    }
}
