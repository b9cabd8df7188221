package programs.reflection;

import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that reflection shows of a class, a fact a line. They are sorted, as members come in no set order. */
final class Snapshot {
    private final Set<String> facts = new TreeSet<>();

    private Snapshot() {}

    static Set<String> of(Class<?> type) {
        Snapshot snapshot = new Snapshot();
        snapshot.addClass(type);
        for (Field field : type.getDeclaredFields()) {
            snapshot.add(field, field.toGenericString(), describe(field), describe(field.getAnnotatedType()));
        }
        Stream.of(type.getDeclaredConstructors()).forEach(snapshot::addExecutable);
        Stream.of(type.getDeclaredMethods()).forEach(snapshot::addExecutable);
        return snapshot.facts;
    }

    private void addClass(Class<?> type) {
        add(type, type.toGenericString(), type.getModifiers(), type.getSimpleName(), describe(type),
                describe(type.getTypeParameters()), describe(type.getAnnotatedSuperclass()),
                describe(type.getAnnotatedInterfaces()));
        add(type, "is in", type.getDeclaringClass(), type.getEnclosingClass(), type.getEnclosingMethod(),
                type.getEnclosingConstructor(), ifThisJdkHas(type, "getNestHost"));
        for (String getter : new String[] {"getDeclaredClasses", "getNestMembers", "getPermittedSubclasses"}) {
            for (Object other : elements(ifThisJdkHas(type, getter))) {
                add(type, getter, other);
            }
        }
        int position = 0;
        for (Object component : elements(ifThisJdkHas(type, "getRecordComponents"))) {
            add(type, "component", position++, component, describe((AnnotatedElement) component),
                    ifThisJdkHas(component, "getGenericSignature"), ifThisJdkHas(component, "getAccessor"),
                    describe((AnnotatedType) ifThisJdkHas(component, "getAnnotatedType")));
        }
    }

    private void addExecutable(Executable member) {
        add(member, member.toGenericString(), describe((AnnotatedElement) member), describe(member.getTypeParameters()),
                describe(member.getAnnotatedReturnType()), describe(member.getAnnotatedReceiverType()),
                describe(member.getAnnotatedParameterTypes()), describe(member.getAnnotatedExceptionTypes()),
                Arrays.deepToString(member.getParameterAnnotations()));
        int position = 0;
        for (Parameter parameter : member.getParameters()) {
            add(member, "parameter", position++, parameter.getName(), parameter.isNamePresent(),
                    parameter.getModifiers(), parameter.getParameterizedType());
        }
        if (member instanceof Method) {
            add(member, "default", Arrays.deepToString(new Object[] {((Method) member).getDefaultValue()}));
        }
    }

    private void add(Object subject, Object... details) {
        // A member's text leaves out flags such as synthetic and bridge.
        String flags = subject instanceof Member ? " flags " + ((Member) subject).getModifiers() : "";
        facts.add(subject + flags + ": " + Stream.of(details).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    private static String describe(AnnotatedElement element) {
        return Arrays.toString(element.getDeclaredAnnotations());
    }

    private static String describe(TypeVariable<?>[] variables) {
        return Stream.of(variables)
                .map(variable -> variable + describe(variable) + describe(variable.getAnnotatedBounds()))
                .collect(Collectors.joining(", ", "<", ">"));
    }

    private static String describe(AnnotatedType[] types) {
        return Stream.of(types).map(Snapshot::describe).collect(Collectors.joining(", ", "(", ")"));
    }

    /** Before JDK 12 an annotated type has no text of its own. */
    private static String describe(AnnotatedType type) {
        if (type == null) {
            return "none";
        }
        String text = describe((AnnotatedElement) type) + type.getType().getTypeName();
        if (type instanceof AnnotatedParameterizedType) {
            return text + describe(((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments());
        } else if (type instanceof AnnotatedArrayType) {
            return text + describe(((AnnotatedArrayType) type).getAnnotatedGenericComponentType());
        } else if (type instanceof AnnotatedWildcardType) {
            AnnotatedWildcardType wildcard = (AnnotatedWildcardType) type;
            return text + describe(wildcard.getAnnotatedLowerBounds()) + describe(wildcard.getAnnotatedUpperBounds());
        }
        return text;
    }

    private static Object[] elements(Object arrayOrNull) {
        return arrayOrNull == null ? new Object[0] : (Object[]) arrayOrNull;
    }

    private static Object ifThisJdkHas(Object target, String getter) {
        try {
            return target.getClass().getMethod(getter).invoke(target);
        } catch (NoSuchMethodException olderJdk) {
            return null;
        } catch (IllegalAccessException | InvocationTargetException e) {
            throw new IllegalStateException(e);
        }
    }
}
