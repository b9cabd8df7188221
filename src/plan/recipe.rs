//! Building a checked value for one call.

use std::sync::{Arc, Mutex, OnceLock};

use super::{Access, Call};
use crate::jvm::{Env, Global, JdkMethod, JvmError, JvmResult, Method, Object, Scalar, Value, WeakClass};
use crate::signature::Primitive;
use crate::sync::Locking;

pub enum Recipe {
    Void,
    Null,
    Scalar(Scalar),
    Text(Vec<u16>),
    /// A String or a box: built once, since it cannot change.
    Shared(Box<Recipe>, OnceLock<Global>),
    Live(Arc<LiveObject>),
    Class(WeakClass),
    Read(Access),
    Widen(Box<Recipe>, Primitive),
    Box(Box<Recipe>),
    Unbox(Box<Recipe>, Primitive),
    Cast(Box<Recipe>, WeakClass),
    /// A static method or a constructor.
    Call {
        class: WeakClass,
        method: Method,
        arguments: Vec<Recipe>,
    },
    PrimitiveArray(Primitive, Vec<Recipe>),
    Array(WeakClass, Vec<Recipe>),
    Collection(CollectionKind, Vec<Recipe>),
}

#[derive(Clone, Copy)]
pub enum CollectionKind {
    List,
    Set,
    Queue,
}

/// An object that Java code handed over. It is let go when its rule is removed, whichever threads still cache the plan.
pub struct LiveObject(Mutex<Option<Arc<Global>>>);

impl LiveObject {
    pub fn new(object: &Object) -> JvmResult<Self> {
        Ok(Self(Mutex::new(Some(Arc::new(object.to_global()?)))))
    }

    pub fn get<'e>(&self, env: Env<'e>) -> JvmResult<Object<'e>> {
        let held = self.0.locked().clone();
        held.ok_or(JvmError::Gone("the object"))?.local(env)
    }

    pub(super) fn release(&self) {
        let held = self.0.locked().take();
        drop(held);
    }
}

impl Recipe {
    pub fn shared(recipe: Self) -> Self {
        Self::Shared(Box::new(recipe), OnceLock::new())
    }

    /// Whether every call gets the same value.
    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Void | Self::Null | Self::Scalar(_) | Self::Shared(..))
    }

    pub fn build<'a, 'e: 'a>(&'a self, call: &impl Call<'e>) -> JvmResult<Value<'a>> {
        let env = call.env();
        Ok(match self {
            Self::Void => Value::Void,
            Self::Null => Value::Null,
            Self::Scalar(scalar) => Value::Scalar(*scalar),
            Self::Text(text) => Value::Object(env.interned_string(text)?),
            Self::Shared(recipe, built) => {
                // Not inside `get_or_init`, which would be a lock held across Java code.
                let fresh =
                    if built.get().is_none() { Some(recipe.build(call)?.non_null()?.to_global()?) } else { None };
                let global = fresh.map_or(built.get(), |fresh| Some(built.get_or_init(|| fresh)));
                global.map(|global| global.object(env)).into()
            }
            Self::Live(live) => Value::Object(live.get(env)?),
            Self::Class(class) => Value::Object(class.upgrade(env)?.into_object()),
            Self::Read(access) => access.read(call)?.ok_or(JvmError::Unexpected("an object to read a field of"))?,
            Self::Widen(recipe, wide) => Value::Scalar(recipe.build(call)?.scalar()?.widen(*wide)),
            Self::Box(recipe) => Value::Object(env.boxed(recipe.build(call)?.scalar()?)?),
            Self::Unbox(recipe, primitive) => {
                let scalar = recipe.build(call)?.non_null()?.unboxed_as(*primitive)?;
                Value::Scalar(scalar.ok_or(JvmError::Unexpected("a box"))?)
            }
            Self::Cast(recipe, class) => match recipe.build(call)? {
                Value::Object(object) if !class.upgrade(env)?.is_instance(&object) => {
                    return Err(JvmError::Unexpected("an object of the inferred type"));
                }
                value => value,
            },
            Self::Call { class, method, arguments } => {
                let arguments = arguments.iter().map(|argument| argument.build(call)).collect::<JvmResult<Vec<_>>>()?;
                let class = class.upgrade(env)?;
                class.initialise()?;
                class.call(method, &arguments)?
            }
            Self::PrimitiveArray(primitive, elements) => {
                let scalars =
                    elements.iter().map(|element| element.build(call)?.scalar()).collect::<JvmResult<Vec<_>>>()?;
                Value::Object(env.primitive_array(*primitive, &scalars)?)
            }
            Self::Array(class, elements) => {
                Value::Object(class.upgrade(env)?.new_array(elements.iter().map(|element| element.build(call)))?)
            }
            Self::Collection(kind, elements) => {
                static ADD: JdkMethod = JdkMethod::of_instance("java.util.Collection", "add", "(Ljava/lang/Object;)Z");
                let collection = kind.constructor().call(env, &[])?.non_null()?;
                for element in elements {
                    ADD.call_on(&collection, &[element.build(call)?])?;
                }
                Value::Object(collection)
            }
        })
    }
}

impl CollectionKind {
    /// Each is mutable, keeps the order written, and takes null.
    fn constructor(self) -> &'static JdkMethod {
        static CONSTRUCTORS: [JdkMethod; 3] = [
            JdkMethod::constructor("java.util.ArrayList", "()V"),
            JdkMethod::constructor("java.util.LinkedHashSet", "()V"),
            JdkMethod::constructor("java.util.LinkedList", "()V"),
        ];
        &CONSTRUCTORS[self as usize]
    }
}
