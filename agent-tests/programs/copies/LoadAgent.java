package programs.copies;

/** Does what jcmd's JVMTI.agent_load does, which JDK 8 lacks. There the class that it needs is in tools.jar. */
public final class LoadAgent {
    private LoadAgent() {}

    public static void main(String[] arguments) throws Exception {
        Class<?> type = Class.forName("com.sun.tools.attach.VirtualMachine");
        Object jvm = type.getMethod("attach", String.class).invoke(null, arguments[0]);
        type.getMethod("loadAgentPath", String.class, String.class).invoke(jvm, arguments[1], arguments[2]);
    }
}
