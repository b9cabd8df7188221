//! Listing a class's fields, and reading them.

use std::ptr;
use std::sync::Arc;

use jni_sys::jfieldID;

use super::value::by_type;
use super::{Class, GlobalClass, JvmError, JvmResult, Modifiers, Object, Value, jni};
use crate::signature::{JavaType, Primitive, Scalar};

#[derive(Debug, Clone, Copy)]
pub struct FieldId(pub(super) jfieldID);

// SAFETY: a field ID is valid on every thread.
unsafe impl Send for FieldId {}
// SAFETY: as above.
unsafe impl Sync for FieldId {}

#[derive(Debug, Clone)]
pub struct Field {
    pub(super) id: FieldId,
    pub name: String,
    pub field_type: JavaType,
    /// Empty if the field has no generic signature.
    pub generic_signature: String,
    pub modifiers: Modifiers,
}

/// For reading again and again. It keeps its class loaded, and reads only that class's instances.
#[derive(Clone)]
pub struct InstanceField {
    owner: Arc<GlobalClass>,
    field: Field,
}

impl InstanceField {
    pub fn read<'e>(&self, object: &Object<'e>) -> JvmResult<Value<'e>> {
        // SAFETY: the field was listed from this class.
        unsafe { read_declared(&self.owner.get(object.env()), &self.field, object) }
    }
}

/// # Safety
/// `owner` declares the field.
unsafe fn read_declared<'e>(owner: &Class, field: &Field, object: &Object<'e>) -> JvmResult<Value<'e>> {
    if field.modifiers.has(Modifiers::STATIC) || !owner.is_instance(object) {
        return Err(JvmError::Arguments(field.name.clone()));
    }
    // SAFETY: the object has the field, which is read as its own type.
    Ok(unsafe { read_by_key(object, field.key(), &field.field_type) })
}

/// # Safety
/// `key` is that of an instance field which the object has, and which holds that kind of value.
pub unsafe fn read_by_key<'e>(object: &Object<'e>, key: i64, kind: &JavaType) -> Value<'e> {
    // SAFETY: by this function's contract.
    unsafe {
        by_type!(object.env(), kind, (object.raw, key as jfieldID), GetObjectField
            GetBooleanField GetByteField GetShortField GetCharField
            GetIntField GetLongField GetFloatField GetDoubleField)
    }
}

impl Field {
    /// Its ID as a number, for the hook to keep.
    pub fn key(&self) -> i64 {
        self.id.0 as i64
    }
}

impl<'e> Class<'e> {
    /// The fields that a prepared class declares.
    pub fn fields(&self) -> JvmResult<Vec<Field>> {
        self.fields_where(|_| true)
    }

    pub fn fields_named(&self, wanted: &str) -> JvmResult<Vec<Field>> {
        self.fields_where(|name| name == wanted)
    }

    fn fields_where(&self, is_wanted: impl Fn(&str) -> bool) -> JvmResult<Vec<Field>> {
        let (jvmti, class, mut fields) = (self.env().jvmti(), self.0.raw, Vec::new());
        // SAFETY: the reference is to a class, and the function fills a count and an array.
        for id in unsafe { jvmti.array(|count, ids| jvmti.GetClassFields(class, count, ids)) }? {
            let ([mut name, mut descriptor, mut generic], mut modifiers) = ([ptr::null_mut(); 3], 0);
            // SAFETY: the field is this class's, and each string is taken once.
            unsafe {
                jvmti.GetFieldName(class, id, &mut name, ptr::null_mut(), ptr::null_mut())?;
                let name = jvmti.string(name);
                if is_wanted(&name) {
                    jvmti.GetFieldModifiers(class, id, &mut modifiers)?;
                    jvmti.GetFieldName(class, id, ptr::null_mut(), &mut descriptor, &mut generic)?;
                    let [descriptor, generic_signature] = [descriptor, generic].map(|text| jvmti.string(text));
                    let (field_type, modifiers) = (descriptor.parse()?, Modifiers(modifiers));
                    fields.push(Field { id: FieldId(id), name, field_type, generic_signature, modifiers });
                }
            }
        }
        Ok(fields)
    }

    /// Finds instance fields that this class declares, by name.
    pub fn instance_fields(&self) -> JvmResult<impl Fn(&str) -> JvmResult<InstanceField> + use<>> {
        let (owner, fields) = (Arc::new(GlobalClass::new(self)?), self.fields()?);
        Ok(move |name: &str| {
            let field =
                fields.iter().find(|field| field.name == name).ok_or_else(|| JvmError::NoField(name.to_owned()))?;
            Ok(InstanceField { owner: owner.clone(), field: field.clone() })
        })
    }

    /// Reads an instance field that this class declares. Null if this JDK's class has no such field.
    pub fn read_named(&self, name: &str, object: &Object<'e>) -> JvmResult<Value<'e>> {
        // SAFETY: the field is listed from this class.
        self.fields_named(name)?.pop().map_or(Ok(Value::Null), |field| unsafe { read_declared(self, &field, object) })
    }

    /// Initialises this class and reads a static field that it declares.
    pub fn read_static(&self, name: &str) -> JvmResult<Value<'e>> {
        let is_static = |field: &Field| field.modifiers.has(Modifiers::STATIC);
        let field =
            self.fields_named(name)?.into_iter().find(is_static).ok_or_else(|| JvmError::NoField(name.to_owned()))?;
        self.initialise()?;
        // SAFETY: the field is a static one of this class, and is read as its own type.
        Ok(unsafe {
            by_type!(self.env(), field.field_type, (self.0.raw, field.id.0), GetStaticObjectField
                GetStaticBooleanField GetStaticByteField GetStaticShortField GetStaticCharField
                GetStaticIntField GetStaticLongField GetStaticFloatField GetStaticDoubleField)
        })
    }
}
