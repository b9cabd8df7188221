package acme;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest(properties = "spring.aop.proxy-target-class=false")
class JdkProxyTest extends ProxyCases {
    @Test
    void theBeanHasThatKindOfProxy() {
        assertTrue(AopUtils.isJdkDynamicProxy(prices));
    }
}
