//! Tells the compiler what a class beside some host may name, by the JVM's rules of access (JVMS 5.4.4).

use crate::check::{Given, Loaded};
use crate::compile::{ClassLink, Constant, FieldLink, Linker, MethodLink};
use crate::jvm::{Class, Field, Global, JdkMethod, JvmError, JvmResult, Method, Modifiers, Object, Value, WeakClass};
use crate::os;
use crate::signature::{JavaType, Primitive, Scalar};

pub(super) struct HostLinker<'a, 'e> {
    host: &'a Class<'e>,
    /// Otherwise the host is the hook, which has nothing to share.
    is_nestmate: bool,
    given: Option<&'a Given>,
    pub constants: Vec<Option<Global>>,
}

fn share_package(one: &Class, other: &Class) -> JvmResult<bool> {
    Ok(one.package()? == other.package()? && one.has_loader_of(other)?)
}

/// Whether code in `host` has access to a class that is no array.
fn has_access(host: &Class, class: &Class) -> JvmResult<bool> {
    // To the JVM, a protected nested class is public.
    let is_public =
        [Modifiers::PUBLIC, Modifiers::PROTECTED].iter().any(|&flag| class.modifiers().is_ok_and(|it| it.has(flag)));
    Ok(share_package(host, class)? || is_public && host.reads_package_of(class, &class.package()?)?)
}

/// Whether code in `host` may cast to a type that its loader knows by this name.
pub fn may_name(host: &Class, named: &JavaType) -> JvmResult<bool> {
    let JavaType::Class(name) = named.innermost() else { return Ok(true) };
    let class = host.env().load_if_present(name, host.loader()?.as_ref())?;
    class.map_or(Ok(false), |class| has_access(host, &class))
}

fn named_field(owner: &Class, field: &Field) -> JvmResult<FieldLink> {
    Ok(FieldLink::Named { owner: owner.java_type()?, name: field.name.clone(), field_type: field.field_type.clone() })
}

impl<'a, 'e> HostLinker<'a, 'e> {
    pub fn new(host: &'a Class<'e>, is_nestmate: bool, given: Option<&'a Given>) -> Self {
        Self { host, is_nestmate, given, constants: Vec::new() }
    }

    /// Whether the name that `seen_from` has for a type means the same to the host, and is open to it.
    fn can_name(&self, named: &JavaType, seen_from: &Class) -> JvmResult<bool> {
        let JavaType::Class(name) = named.innermost() else { return Ok(true) };
        let find = |from: &Class| {
            Ok::<_, JvmError>(self.host.env().load_if_present(name, from.loader()?.as_ref()).ok().flatten())
        };
        // The host's loader first: beside the hook no other loader may be asked.
        let Some(own) = find(self.host)? else { return Ok(false) };
        let is_same = name.starts_with("java.") || self.is_nestmate && find(seen_from)?.is_some_and(|it| it.is(&own));
        Ok(is_same && has_access(self.host, &own)? && !self.may_be_restricted(name, &own)?)
    }

    /// Whether a security manager, of now or of later, may forbid the host's code to resolve the class.
    fn may_be_restricted(&self, name: &str, class: &Class) -> JvmResult<bool> {
        static MANAGER: JdkMethod =
            JdkMethod::of_class("java.lang.System", "getSecurityManager", "()Ljava/lang/SecurityManager;");
        if name.starts_with("java.") || class.has_loader_of(self.host)? {
            return Ok(false);
        }
        let is_jdk_internal = class.loader()?.is_none() && !name.starts_with("javax.");
        Ok(is_jdk_internal || MANAGER.call(class.env(), &[])?.into_object().is_some())
    }

    /// To name another loader's member binds the host's loader to that loader's class for each type in its descriptor.
    fn can_receive(&self, given: &JavaType, from: &Class) -> JvmResult<bool> {
        Ok(from.has_loader_of(self.host)? || self.can_name(given, from)?)
    }

    fn can_use(&self, owner: &Class, member: Modifiers) -> JvmResult<bool> {
        let is_open = if member.has(Modifiers::PRIVATE) {
            self.is_nestmate && owner.is(self.host)
        } else {
            member.has(Modifiers::PUBLIC) || self.is_nestmate && share_package(self.host, owner)?
        };
        Ok(is_open && !owner.is_hidden()? && self.can_name(&owner.java_type()?, owner)?)
    }

    fn offset_of(&mut self, owner: &Class, field: &Field) -> JvmResult<FieldLink> {
        let (base, offset) = owner.field_offset(field)?;
        let owner = self.add([Some(owner.object()), None, base.as_ref()])?;
        Ok(FieldLink::Offset { owner, offset, primitive: field.field_type.primitive() })
    }

    /// Gives the index of the first.
    fn add<const N: usize>(&mut self, objects: [Option<&Object>; N]) -> JvmResult<i32> {
        let first = self.constants.len() as i32;
        for object in objects {
            self.constants.push(object.map(Object::to_global).transpose()?);
        }
        Ok(first)
    }
}

impl Linker<Loaded> for HostLinker<'_, '_> {
    type Error = JvmError;

    fn class(&mut self, class: &WeakClass, may_name: bool) -> JvmResult<ClassLink> {
        let class = class.upgrade(self.host.env())?;
        let named = class.java_type()?;
        Ok(if may_name && !class.is_hidden()? && self.can_name(&named, &class)? {
            ClassLink::Named(named)
        } else {
            ClassLink::Constant(self.add([Some(class.object())])?)
        })
    }

    fn field(&mut self, (owner, field): &(WeakClass, Field), may_name: bool) -> JvmResult<FieldLink> {
        let owner = owner.upgrade(self.host.env())?;
        if may_name && self.can_use(&owner, field.modifiers)? && self.can_receive(&field.field_type, &owner)? {
            return named_field(&owner, field);
        }
        match self.offset_of(&owner, field) {
            // Its type could not be loaded.
            Err(JvmError::Thrown { .. })
                if field.field_type.is_reference() && owner.fields_named(&field.name)?.len() == 1 =>
            {
                let name = owner.env().string(&field.name)?;
                Ok(FieldLink::Native { owner: self.add([Some(owner.object()), None, Some(&name)])? })
            }
            link => link,
        }
    }

    fn written_field(&mut self, (owner, field): &(WeakClass, Field), may_name: bool) -> JvmResult<FieldLink> {
        let owner = owner.upgrade(self.host.env())?;
        let may_write = may_name && !field.modifiers.has(Modifiers::FINAL) && self.can_use(&owner, field.modifiers)?;
        if may_write && self.can_name(&field.field_type, &owner)? {
            return named_field(&owner, field);
        }
        self.offset_of(&owner, field)
    }

    fn method(&mut self, (owner, method): &(WeakClass, Method), may_name: bool) -> JvmResult<MethodLink> {
        let owner = owner.upgrade(self.host.env())?;
        let is_in_interface = owner.modifiers()?.has(Modifiers::INTERFACE);
        let has_receiver = !method.is_static() && method.name != "<init>";
        // Before JDK 15, no instruction lets another class call a private method of an interface.
        let mut can_call = may_name
            && !(has_receiver && is_in_interface && method.modifiers.has(Modifiers::PRIVATE))
            && self.can_use(&owner, method.modifiers)?
            && self.can_receive(&method.descriptor.returns, &owner)?;
        for parameter in &method.descriptor.parameters {
            can_call = can_call && self.can_name(parameter, &owner)?;
        }
        Ok(if can_call {
            let (name, descriptor) = (method.name.clone(), method.descriptor.clone());
            MethodLink::Named { owner: owner.java_type()?, is_in_interface, has_receiver, name, descriptor }
        } else {
            let returns = (method.name != "<init>").then(|| method.descriptor.returns.clone());
            MethodLink::Native {
                owner: self.add([Some(owner.object()), None])?,
                id: method.id.key(),
                has_receiver,
                returns,
            }
        })
    }

    fn require_stack(&mut self) -> JvmResult<()> {
        if !os::is_stack_too_full_for_jvm() {
            return Ok(());
        }
        let message = Some("the thread has too little stack left to compile an expression this deep".to_owned());
        Err(JvmError::Thrown { class: "java.lang.StackOverflowError".to_owned(), message })
    }

    fn constant(&mut self, constant: Constant<Loaded>) -> JvmResult<i32> {
        static NEW_WEAK: JdkMethod = JdkMethod::constructor("java.lang.ref.WeakReference", "(Ljava/lang/Object;)V");
        let env = self.host.env();
        let object = match constant {
            Constant::Given(index) => {
                self.given.and_then(|given| given.object(index)).ok_or(JvmError::Gone("the object"))?.local(env)?
            }
            Constant::Text(text) => env.interned_string(text)?,
            Constant::Box(scalar) => env.boxed(scalar)?,
            Constant::Class(class) => class.upgrade(env)?.into_object(),
            Constant::WeakClass(class) => {
                NEW_WEAK.call(env, &[Value::Object(class.upgrade(env)?.into_object())])?.non_null()?
            }
        };
        self.add([Some(&object)])
    }

    fn prepare_box(&mut self, primitive: Primitive) -> JvmResult<()> {
        self.host.env().boxed(Scalar::from_bits(primitive, 0)).map(drop)
    }
}
