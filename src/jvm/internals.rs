//! What neither JVMTI nor JNI offers, and the JDK's own classes do. JNI calls them whatever their module.

use std::sync::OnceLock;

use super::{Class, Env, Field, Global, JdkMethod, JvmError, JvmResult, Method, Modifiers, Object, Value, VmKind, jni};
use crate::classfile::Parameter;
use crate::signature::Scalar;
use crate::sync::get_or_try_init;

const FIRST_WITH_MODULES: u32 = 9;
const FIRST_WITH_HIDDEN_CLASSES: u32 = 15;

impl<'e> Env<'e> {
    fn call_unsafe(self, name: &str, descriptor: &str, arguments: &[Value]) -> JvmResult<Value<'e>> {
        static INSTANCE: OnceLock<Global> = OnceLock::new();
        let instance = get_or_try_init(&INSTANCE, || {
            let has_modules = self.vm().jdk_version() >= FIRST_WITH_MODULES;
            let class =
                self.load_class(if has_modules { "jdk.internal.misc.Unsafe" } else { "sun.misc.Unsafe" }, None)?;
            class.read_static("theUnsafe")?.non_null()?.to_global()
        })?;
        let instance = instance.local(self)?;
        instance.class().method(name, descriptor, false)?.call_on(&instance, arguments)
    }

    /// Takes the place of `ClassLoader.defineClass0`, which OpenJ9 lacks.
    fn define_through_access(self, arguments: &[Value]) -> JvmResult<Value<'e>> {
        static ACCESS: JdkMethod = JdkMethod::of_class(
            "jdk.internal.access.SharedSecrets",
            "getJavaLangAccess",
            "()Ljdk/internal/access/JavaLangAccess;",
        );
        static DEFINE: JdkMethod = JdkMethod::of_instance(
            "jdk.internal.access.JavaLangAccess",
            "defineClass",
            "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BLjava/security/ProtectionDomain;ZI\
             Ljava/lang/Object;)Ljava/lang/Class;",
        );
        DEFINE.call_on(&ACCESS.call(self, &[])?.non_null()?, arguments)
    }
}

impl<'e> Class<'e> {
    /// Defines a class of this one's package and loader, which may use its private members. No loader can find that
    /// class by name, and it unloads as soon as nothing refers to it.
    pub fn define_hidden(&self, binary_name: &str, bytes: &[u8]) -> JvmResult<Self> {
        const NESTMATE_AND_HIDDEN: i32 = 0x3;
        static DEFINE: JdkMethod = JdkMethod::of_class(
            "java.lang.ClassLoader",
            "defineClass0",
            "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BIILjava/security/ProtectionDomain;ZI\
             Ljava/lang/Object;)Ljava/lang/Class;",
        );
        let (env, host) = (self.env(), Value::Object(self.0.view()));
        let array = Value::Object(env.byte_array(bytes)?);
        let defined = if env.vm().jdk_version() < FIRST_WITH_HIDDEN_CLASSES {
            let descriptor = "(Ljava/lang/Class;[B[Ljava/lang/Object;)Ljava/lang/Class;";
            env.call_unsafe("defineAnonymousClass", descriptor, &[host, array, Value::Null])
        } else {
            let (name, length) = (Value::Object(env.string(binary_name)?), Value::int(bytes.len() as i32));
            let (no_domain, initialise, flags) = (Value::Null, Value::boolean(false), Value::int(NESTMATE_AND_HIDDEN));
            let loader = self.loader()?.into();
            match env.vm().kind() {
                VmKind::HotSpot => DEFINE.call(
                    env,
                    &[loader, host, name, array, Value::int(0), length, no_domain, initialise, flags, Value::Null],
                ),
                VmKind::OpenJ9 => {
                    env.define_through_access(&[loader, host, name, array, no_domain, initialise, flags, Value::Null])
                }
            }
        };
        defined?.non_null().map(Class)
    }

    /// Where `Unsafe` finds a field that this class declares: the object that holds a static one, and the offset.
    pub fn field_offset(&self, field: &Field) -> JvmResult<(Option<Object<'e>>, i64)> {
        const TO_OFFSET: &str = "(Ljava/lang/reflect/Field;)J";
        let namesakes = self.fields_named(&field.name)?;
        let own = namesakes.iter().find(|own| own.field_type == field.field_type);
        let field = own.ok_or_else(|| JvmError::Arguments(field.name.clone()))?;
        let (env, is_static) = (self.env(), field.modifiers.has(Modifiers::STATIC));
        // By name where it can be, since reflecting on a field loads its type.
        if !is_static && env.vm().jdk_version() >= FIRST_WITH_MODULES && namesakes.len() == 1 {
            let arguments = [Value::Object(self.0.view()), Value::Object(env.string(&field.name)?)];
            let offset = env.call_unsafe("objectFieldOffset", "(Ljava/lang/Class;Ljava/lang/String;)J", &arguments)?;
            return Ok((None, offset.scalar()?.bits()));
        }
        // SAFETY: the field is this class's, and the result is a new local reference.
        let reflected =
            unsafe { Object::adopt(env, jni!(env, v1_2.ToReflectedField(self.0.raw, field.id.0, is_static))) };
        let reflected = [Value::Object(env.created(reflected)?)];
        if !is_static {
            return Ok((None, env.call_unsafe("objectFieldOffset", TO_OFFSET, &reflected)?.scalar()?.bits()));
        }
        let base = env.call_unsafe("staticFieldBase", "(Ljava/lang/reflect/Field;)Ljava/lang/Object;", &reflected)?;
        Ok((base.into_object(), env.call_unsafe("staticFieldOffset", TO_OFFSET, &reflected)?.scalar()?.bits()))
    }

    /// A method's `MethodParameters`, if it has them. Loads the types that it names.
    pub fn parameters_of(&self, method: &Method) -> JvmResult<Option<Vec<Parameter>>> {
        static PARAMETERS: JdkMethod = JdkMethod::of_instance(
            "java.lang.reflect.Executable",
            "getParameters0",
            "()[Ljava/lang/reflect/Parameter;",
        );
        let Some(array) = PARAMETERS.call_on(&self.reflect(method)?, &[])?.into_object() else { return Ok(None) };
        let describe = |index| {
            let parameter = array.element(index)?.non_null()?;
            let name = parameter.class().read_named("name", &parameter)?.into_object();
            let access = parameter.class().read_named("modifiers", &parameter)?.scalar()?.bits() as u16;
            Ok(Parameter { name: name.map(|name| name.text()).transpose()?, access })
        };
        (0..array.array_length()?.unwrap_or(0)).map(describe).collect::<JvmResult<_>>().map(Some)
    }

    /// Whether any agent has changed the class's code since it was loaded. The JVM's count includes the superclass's.
    pub fn was_redefined(&self) -> JvmResult<bool> {
        let count = |class: &Class| class.0.class().read_named("classRedefinedCount", &class.0)?.scalar();
        Ok(count(self)?.bits() > self.superclass().map_or(Ok(0), |above| count(&above).map(Scalar::bits))?)
    }

    /// Whether asking this class's loader for a class could mean waiting for a thread that holds the loader's lock.
    pub fn may_wait_for_loader(&self) -> JvmResult<bool> {
        static HOLDS_LOCK: JdkMethod = JdkMethod::of_class("java.lang.Thread", "holdsLock", "(Ljava/lang/Object;)Z");
        let (env, Some(loader)) = (self.env(), self.loader()?) else { return Ok(false) };
        let base = env.load_class("java.lang.ClassLoader", None)?;
        let locks_by_name = match env.vm().kind() {
            VmKind::HotSpot => base.read_named("parallelLockMap", &loader)?.into_object().is_some(),
            VmKind::OpenJ9 => base.read_named("isParallelCapable", &loader)?.is_true(),
        };
        Ok(!locks_by_name && !HOLDS_LOCK.call(env, &[Value::Object(loader)])?.is_true())
    }

    /// Whether the modules let code in this class use the public classes of `other`'s package.
    pub fn reads_package_of(&self, other: &Class, package: &str) -> JvmResult<bool> {
        static MODULE: JdkMethod = JdkMethod::of_instance("java.lang.Class", "getModule", "()Ljava/lang/Module;");
        static CAN_READ: JdkMethod = JdkMethod::of_instance("java.lang.Module", "canRead", "(Ljava/lang/Module;)Z");
        static IS_EXPORTED: JdkMethod =
            JdkMethod::of_instance("java.lang.Module", "isExported", "(Ljava/lang/String;Ljava/lang/Module;)Z");
        let env = self.env();
        if env.vm().jdk_version() < FIRST_WITH_MODULES {
            return Ok(true);
        }
        let (own, other) = (MODULE.call_on(&self.0, &[])?.non_null()?, MODULE.call_on(&other.0, &[])?.non_null()?);
        let exported_to_own = [Value::Object(env.string(package)?), Value::Object(own.view())];
        Ok(own.is(&other)
            || CAN_READ.call_on(&own, &[Value::Object(other.view())])?.is_true()
                && IS_EXPORTED.call_on(&other, &exported_to_own)?.is_true())
    }
}
