//! A method with its modifiers and return type, as reflection and AspectJ write it.

use super::{CONSTRUCTOR, Cursor, Parsed, TargetCause, is_space};
use crate::rule::Target;

const MODIFIERS: [&str; 16] = [
    "public",
    "protected",
    "private",
    "abstract",
    "default",
    "static",
    "final",
    "synchronized",
    "native",
    "strictfp",
    "transient",
    "volatile",
    "internal",
    "suspend",
    "fun",
    "def",
];

impl Cursor<'_> {
    /// `execution(* a.B.m(..))`
    pub(super) fn pointcut(&mut self) -> Parsed<Option<Target>> {
        if !["execution(", "call("].into_iter().any(|designator| self.eat(designator)) {
            return Ok(None);
        }
        self.token_start();
        let mut target = self.declaration(true)?.map_or_else(|| self.signature(true), Ok)?;
        if target.method == "new" {
            CONSTRUCTOR.clone_into(&mut target.method);
        }
        self.expect(")", "`)` at the end of the pointcut")?;
        Ok(Some(target))
    }

    /// `public static int a.B.m(int) throws E`. Takes nothing unless something comes before the class.
    pub(super) fn declaration(&mut self, is_pointcut: bool) -> Parsed<Option<Target>> {
        let (start, mut ahead) = (self.offset(), *self);
        while MODIFIERS.into_iter().any(|modifier| ahead.eat_word_and_space(modifier)) {}
        let has_modifiers = ahead.offset() > start;
        let returns = ahead.try_form(|ahead| ahead.return_type().filter(|_| ahead.sees_signature(is_pointcut)));
        let target = match returns {
            Some(_) => ahead.signature(is_pointcut)?,
            None if !has_modifiers => return Ok(None),
            None if !is_pointcut && ahead.sees_constructor() => ahead.constructor()?,
            None => ahead.signature(is_pointcut)?,
        };
        if target.is_wildcard() && (has_modifiers || returns.is_some_and(|returns| returns != "*")) {
            return Err(self.error(TargetCause::NarrowedWildcard.into()));
        }
        ahead.skip_thrown_types()?;
        *self = ahead;
        Ok(Some(target))
    }

    fn signature(&mut self, is_pointcut: bool) -> Parsed<Target> {
        let (class, method) = self.class_and_method(is_pointcut)?;
        Ok(Target { class, method, parameters: self.parameters()? })
    }

    fn sees_signature(mut self, is_pointcut: bool) -> bool {
        self.class_and_method(is_pointcut).is_ok() && (self.sees("(") || self.sees(":("))
    }

    /// Reflection writes a constructor as `public a.B(int)`.
    fn sees_constructor(mut self) -> bool {
        self.class_pattern("a class").is_ok_and(|name| is_capitalised(&name))
    }

    /// With any type parameters before it, and the space after it.
    fn return_type(&mut self) -> Option<String> {
        self.skip_type_arguments().ok()?;
        self.token_start();
        // A name such as `a.B.m` is a target, and what follows it is a mistake.
        let name = self.class_pattern("a type").ok().filter(|name| !name.contains('.') || is_capitalised(name))?;
        while self.eat_adjacent("[]") {}
        self.rest().starts_with(is_space).then(|| self.token_start()).map(|_| name)
    }

    fn skip_thrown_types(&mut self) -> Parsed<()> {
        let mut has_more = self.eat_lone_keyword("throws");
        while has_more {
            self.dotted_name("the class of an exception")?;
            has_more = self.eat(",");
        }
        Ok(())
    }

    /// Kotlin, Scala and some IDEs put the return type last: `a.B.m(Int): String`.
    pub(super) fn skip_trailing_return_type(&mut self) {
        self.try_form(|ahead| {
            (ahead.eat(":") && !ahead.sees_clause()).then_some(())?;
            ahead.dotted_name("a type").ok()?;
            ahead.skip_type_arguments().ok()?;
            ahead.dimensions().ok()?;
            Some(ahead.eat("?"))
        });
    }
}

fn is_capitalised(dotted: &str) -> bool {
    dotted.rsplit('.').next().is_some_and(|last| last.starts_with(char::is_uppercase))
}
