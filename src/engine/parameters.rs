//! Saves a class's parameter names from the JVMs that drop them when they retransform it (JDK-8240908).

use super::obstacle::Obstacle;
use super::thread::may_ask_loader;
use crate::classfile::{ClassFile, ConstantPool, METHOD_PARAMETERS, MethodParameters};
use crate::jvm::{Class, JvmError};

const FIRST_JDK_THAT_KEEPS_THEM: u32 = 20;

/// To be called before the class is first retransformed.
pub(super) fn save(class: &Class) -> Result<MethodParameters, Obstacle> {
    let (env, mut saved) = (class.env(), MethodParameters::new());
    if env.vm().jdk_version() >= FIRST_JDK_THAT_KEEPS_THEM {
        return Ok(saved);
    }
    let (count, pool) = class.constant_pool()?;
    if !ConstantPool::parse(count, &pool)?.texts().any(|(_, text)| text == METHOD_PARAMETERS.as_bytes()) {
        return Ok(saved);
    }
    // Reflection is exact, but loads every type that the methods name.
    if !may_ask_loader(class)? {
        return from_class_file(class);
    }
    for id in class.methods()? {
        let method = id.describe(env)?;
        if method.descriptor.parameters.is_empty() {
            continue;
        }
        match class.parameters_of(&method) {
            Ok(parameters) => saved.extend(parameters.map(|it| ((method.name, method.descriptor.to_string()), it))),
            // The program cannot reflect on that method either, while a type of it is missing.
            Err(JvmError::Thrown { class, .. }) if class == "java.lang.NoClassDefFoundError" => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(saved)
}

fn from_class_file(class: &Class) -> Result<MethodParameters, Obstacle> {
    Ok(ClassFile::parse(&class.class_file()?.ok_or(Obstacle::ParameterNames)?)?.method_parameters())
}
