//! Classes. Nothing here initialises a class unless its name says so.

use std::ffi::CString;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use jni_sys::{jint, jobject, jsize};

use super::{Env, JdkMethod, JvmResult, MethodId, Modifiers, Object, Value, jni};
use crate::signature::JavaType;

const STATUS_PREPARED: jint = 2;
const STATUS_INITIALISED: jint = 4;

/// HotSpot's. The public one asks a security manager whether the program's top frame may use the boot loader.
static UNCHECKED_FOR_NAME: JdkMethod = JdkMethod::of_class(
    "java.lang.Class",
    "forName0",
    "(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;",
);
static LACKS_UNCHECKED_FOR_NAME: AtomicBool = AtomicBool::new(false);
static FOR_NAME: JdkMethod =
    JdkMethod::of_class("java.lang.Class", "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;");

#[derive(Clone)]
pub struct Class<'e>(pub(super) Object<'e>);

impl<'e> Env<'e> {
    /// Loads a class or an array class through `loader`; `None` is the boot loader.
    pub fn load_class(self, runtime_name: &str, loader: Option<&Object>) -> JvmResult<Class<'e>> {
        self.for_name(runtime_name, false, loader)
    }

    /// `None` if the loader has no such class.
    pub fn load_if_present(self, runtime_name: &str, loader: Option<&Object>) -> JvmResult<Option<Class<'e>>> {
        // Only the JDK may define these. Asking the program's loader could wait for its lock, with a class's lock held.
        let from_boot = runtime_name.starts_with("java.").then(|| self.load_class(runtime_name, None).ok()).flatten();
        match from_boot.map_or_else(|| self.load_class(runtime_name, loader), Ok) {
            Err(error) if error.is_thrown("java.lang.ClassNotFoundException") => Ok(None),
            loaded => loaded.map(Some),
        }
    }

    pub(super) fn for_name(self, name: &str, initialise: bool, loader: Option<&Object>) -> JvmResult<Class<'e>> {
        let arguments = [Value::Object(self.string(name)?), Value::boolean(initialise), Value::of(loader), Value::Null];
        if !LACKS_UNCHECKED_FOR_NAME.load(Relaxed) {
            if UNCHECKED_FOR_NAME.exists(self)? {
                return UNCHECKED_FOR_NAME.call(self, &arguments)?.non_null().map(Class);
            }
            LACKS_UNCHECKED_FOR_NAME.store(true, Relaxed);
        }
        FOR_NAME.call(self, &arguments[..3])?.non_null().map(Class)
    }

    pub fn loaded_classes(self) -> JvmResult<Vec<Class<'e>>> {
        // SAFETY: the function fills a count and an array of new local references.
        let classes = unsafe { self.objects(|count, classes| self.jvmti().GetLoadedClasses(count, classes)) }?;
        Ok(classes.into_iter().map(Class).collect())
    }

    /// Defines a class in the boot loader.
    pub fn define_boot_class(self, binary_name: &str, bytes: &[u8]) -> JvmResult<Class<'e>> {
        self.define_class(binary_name, None, bytes)
    }

    pub fn define_class(self, binary_name: &str, loader: Option<&Object>, bytes: &[u8]) -> JvmResult<Class<'e>> {
        let (name, loader) = (c_string(&binary_name.replace('.', "/")), loader.map_or(ptr::null_mut(), |it| it.raw));
        // SAFETY: the name and the bytes outlive the call, and the result is a new local reference.
        let class = unsafe {
            let size = bytes.len() as jsize;
            let raw = jni!(self, v1_1.DefineClass(name.as_ptr(), loader, bytes.as_ptr().cast(), size));
            Object::adopt(self, raw)
        };
        self.created(class).map(Class)
    }

    /// # Safety
    /// On success `fill` has stored a count and a JVMTI allocation of that many new local references.
    pub(super) unsafe fn objects(
        self,
        fill: impl FnOnce(*mut jint, *mut *mut jobject) -> JvmResult<()>,
    ) -> JvmResult<Vec<Object<'e>>> {
        // SAFETY: by this function's contract.
        let references = unsafe { self.jvmti().array(fill) }?;
        // They exist already, and this makes room for what the caller does with them.
        if references.len() > 4 {
            self.with_room(references.len());
        }
        // SAFETY: by this function's contract.
        Ok(references.into_iter().filter_map(|raw| unsafe { Object::adopt(self, raw) }).collect())
    }
}

pub(super) fn c_string(text: &str) -> CString {
    CString::new(cesu8::to_java_cesu8(text)).expect("modified UTF-8 has no zero byte")
}

impl<'e> Class<'e> {
    pub fn object(&self) -> &Object<'e> {
        &self.0
    }

    pub fn into_object(self) -> Object<'e> {
        self.0
    }

    pub fn env(&self) -> Env<'e> {
        self.0.env
    }

    pub fn is(&self, other: &Class) -> bool {
        self.0.is(&other.0)
    }

    fn signature(&self) -> JvmResult<String> {
        let (jvmti, mut signature) = (self.env().jvmti(), ptr::null_mut());
        // SAFETY: the reference is to a class, and the generic signature may be left out.
        unsafe {
            jvmti.GetClassSignature(self.0.raw, &mut signature, ptr::null_mut())?;
            Ok(jvmti.string(signature))
        }
    }

    /// Empty if the class has none.
    pub fn generic_signature(&self) -> JvmResult<String> {
        let (jvmti, mut signature) = (self.env().jvmti(), ptr::null_mut());
        // SAFETY: the reference is to a class, and the plain signature may be left out.
        unsafe {
            jvmti.GetClassSignature(self.0.raw, ptr::null_mut(), &mut signature)?;
            Ok(jvmti.string(signature))
        }
    }

    /// The binary name. An array's is its descriptor.
    pub fn name(&self) -> JvmResult<String> {
        let signature = self.signature()?;
        let internal = signature.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')).unwrap_or(&signature);
        Ok(internal.replace('/', "."))
    }

    pub fn java_type(&self) -> JvmResult<JavaType> {
        Ok(self.signature()?.parse()?)
    }

    /// Whether this is a lambda's or another class that no loader can find by name. The JVM ends such a name
    /// with a number.
    pub fn is_hidden(&self) -> JvmResult<bool> {
        let name = self.name()?;
        Ok(name.rsplit_once('.').is_some_and(|(_, last)| last.starts_with(|first: char| first.is_ascii_digit())))
    }

    /// Empty for the unnamed package.
    pub fn package(&self) -> JvmResult<String> {
        let (name, own_parts) = (self.name()?, 1 + usize::from(self.is_hidden()?));
        Ok(name.rsplitn(own_parts + 1, '.').nth(own_parts).unwrap_or_default().to_owned())
    }

    /// Such as `B.java`, if the class records it.
    pub fn source_file(&self) -> Option<String> {
        let (jvmti, mut name) = (self.env().jvmti(), ptr::null_mut());
        // SAFETY: the reference is to a class, and the string is taken once.
        unsafe { jvmti.GetSourceFileName(self.0.raw, &mut name).ok().map(|()| jvmti.string(name)) }
    }

    pub fn modifiers(&self) -> JvmResult<Modifiers> {
        let mut modifiers = 0;
        // SAFETY: the reference is to a class.
        unsafe { self.env().jvmti().GetClassModifiers(self.0.raw, &mut modifiers) }?;
        Ok(Modifiers(modifiers))
    }

    fn has_status(&self, bit: jint) -> bool {
        let mut status = 0;
        // SAFETY: the reference is to a class.
        unsafe { self.env().jvmti().GetClassStatus(self.0.raw, &mut status) }.is_ok() && status & bit != 0
    }

    /// Whether the class is linked, so that its members can be listed. An array class is not.
    pub fn is_prepared(&self) -> bool {
        self.has_status(STATUS_PREPARED)
    }

    /// Links the class. JNI has no call for that, but reflection links a class before it lists its members.
    pub fn link(&self) -> JvmResult<()> {
        static CONSTRUCTORS: JdkMethod =
            JdkMethod::of_instance("java.lang.Class", "getConstructors", "()[Ljava/lang/reflect/Constructor;");
        static FIELDS: JdkMethod =
            JdkMethod::of_instance("java.lang.Class", "getFields", "()[Ljava/lang/reflect/Field;");
        if self.is_prepared() {
            return Ok(());
        }
        // Java knows without asking the JVM that an interface has no constructors.
        let members = if self.modifiers()?.has(Modifiers::INTERFACE) { &FIELDS } else { &CONSTRUCTORS };
        // It goes on to load the members' types, and a missing one is no concern of ours.
        members.call_on(&self.0, &[]).map(drop).or_else(|error| if self.is_prepared() { Ok(()) } else { Err(error) })
    }

    pub fn initialise(&self) -> JvmResult<()> {
        if !self.has_status(STATUS_INITIALISED) {
            self.env().for_name(&self.name()?, true, self.loader()?.as_ref())?;
        }
        Ok(())
    }

    /// `None` is the boot loader.
    pub fn loader(&self) -> JvmResult<Option<Object<'e>>> {
        let mut loader = ptr::null_mut();
        // SAFETY: the reference is to a class, and the result is a new local reference.
        unsafe {
            self.env().jvmti().GetClassLoader(self.0.raw, &mut loader)?;
            Ok(Object::adopt(self.env(), loader))
        }
    }

    pub fn has_loader_of(&self, other: &Class) -> JvmResult<bool> {
        Ok(match (self.loader()?, other.loader()?) {
            (Some(own), Some(other)) => own.is(&other),
            (own, other) => own.is_none() && other.is_none(),
        })
    }

    pub fn superclass(&self) -> Option<Self> {
        // SAFETY: the reference is to a class, and the result is a new local reference.
        unsafe { Object::adopt(self.env(), jni!(self.env(), v1_1.GetSuperclass(self.0.raw))) }.map(Self)
    }

    /// This class, then its superclasses.
    pub fn lineage(&self) -> impl Iterator<Item = Self> + use<'e> {
        std::iter::successors(Some(self.clone()), Self::superclass)
    }

    /// This class, its superclasses, then all their interfaces, each once. The class must be prepared.
    pub fn supertypes(&self) -> JvmResult<Vec<Self>> {
        let env = self.env();
        let mut found: Vec<Self> = self.lineage().collect();
        let mut next = 0;
        while let Some(class) = found.get(next) {
            // SAFETY: the reference is to a class; the function fills a count and an array of new local references.
            let interfaces =
                unsafe { env.objects(|n, list| env.jvmti().GetImplementedInterfaces(class.0.raw, n, list)) };
            for interface in interfaces?.into_iter().map(Self) {
                if !found.iter().any(|known| known.is(&interface)) {
                    found.push(interface);
                }
            }
            next += 1;
        }
        Ok(found)
    }

    pub fn is_subtype_of(&self, other: &Class) -> bool {
        // SAFETY: both references are to classes.
        unsafe { jni!(self.env(), v1_1.IsAssignableFrom(self.0.raw, other.0.raw)) }
    }

    pub fn is_instance(&self, object: &Object) -> bool {
        // SAFETY: the references are live, and the second is to a class.
        unsafe { jni!(self.env(), v1_1.IsInstanceOf(object.raw, self.0.raw)) }
    }

    /// The methods and constructors that a prepared class declares.
    pub fn methods(&self) -> JvmResult<Vec<MethodId>> {
        let jvmti = self.env().jvmti();
        // SAFETY: the reference is to a class, and the function fills a count and an array.
        let ids = unsafe { jvmti.array(|count, ids| jvmti.GetClassMethods(self.0.raw, count, ids)) }?;
        Ok(ids.into_iter().map(MethodId).collect())
    }

    /// The constant pool's count and bytes, laid out as in a class file. The indexes may not be that file's.
    pub fn constant_pool(&self) -> JvmResult<(u16, Vec<u8>)> {
        let (jvmti, mut count) = (self.env().jvmti(), 0);
        // SAFETY: the reference is to a class, and the function fills a size and an array.
        let bytes = unsafe { jvmti.array(|size, pool| jvmti.GetConstantPool(self.0.raw, &mut count, size, pool)) };
        Ok((count as u16, bytes.map_err(|error| self.env().vm().kind().explain_unread_code(error))?))
    }

    /// The class file as the class's loader serves it, if it does.
    pub fn class_file(&self) -> JvmResult<Option<Vec<u8>>> {
        static OPEN: JdkMethod = JdkMethod::of_instance(
            "java.lang.Class",
            "getResourceAsStream",
            "(Ljava/lang/String;)Ljava/io/InputStream;",
        );
        static READ: JdkMethod = JdkMethod::of_instance("java.io.InputStream", "read", "([B)I");
        static CLOSE: JdkMethod = JdkMethod::of_instance("java.io.InputStream", "close", "()V");
        const MAX_CLASS_FILE: usize = 64 << 20;

        let env = self.env();
        let path = env.string(&format!("/{}.class", self.name()?.replace('.', "/")))?;
        let Some(stream) = OPEN.call_on(&self.0, &[Value::Object(path)])?.into_object() else { return Ok(None) };
        let read_all = || {
            let (buffer, mut bytes) = (env.byte_array(&[0; 8192])?, Vec::new());
            while bytes.len() < MAX_CLASS_FILE {
                let count = READ.call_on(&stream, &[Value::Object(buffer.view())])?.scalar()?.bits();
                if count <= 0 {
                    return Ok(Some(bytes));
                }
                bytes.extend(buffer.bytes()?.iter().take(count as usize));
            }
            Ok(None)
        };
        let bytes = read_all();
        CLOSE.call_on(&stream, &[])?;
        bytes
    }

    pub fn is_modifiable(&self) -> JvmResult<bool> {
        let mut modifiable = 0;
        // SAFETY: the reference is to a class.
        unsafe { self.env().jvmti().IsModifiableClass(self.0.raw, &mut modifiable) }?;
        // JDK 8 calls a hidden class modifiable, and then cannot retransform it.
        Ok(modifiable != 0 && !self.is_hidden()?)
    }
}
