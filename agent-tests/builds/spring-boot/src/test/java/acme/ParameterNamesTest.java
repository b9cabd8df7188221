package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

@SpringBootTest(properties = "spring.aop.proxy-target-class=true")
class ParameterNamesTest {
    @Test
    void requestsBindByNameDuringAndAfterAStub(@Autowired Counter counter) throws Exception {
        try (Stub stub = EarlyReturn.on("acme.Counter.during").when("count == 0").returns("none")) {
            assertEquals("none", ask(counter, "/during/tea?count=0"));
            assertEquals("2 tea", ask(counter, "/during/tea?count=2"));
            assertEquals(1, stub.fired());
            assertEquals("item", firstParameterOf("during"));
        }
        assertEquals("0 tea", ask(counter, "/after/tea?count=0"));
        assertEquals("item", firstParameterOf("after"));
    }

    private static String ask(Counter counter, String path) throws Exception {
        MockMvc mvc = MockMvcBuilders.standaloneSetup(counter).build();
        return mvc.perform(get(path)).andReturn().getResponse().getContentAsString();
    }

    /** Spring may keep what it read before the stub, so this asks the JVM. */
    private static String firstParameterOf(String name) throws NoSuchMethodException {
        Method handler = Counter.class.getDeclaredMethod(name, String.class, int.class);
        return handler.getParameters()[0].getName();
    }
}
