//! Which class a name in a rule means.

use super::catalog::Entry;
use super::generics::generic_signature;
use super::scope::Scope;
use super::types::{Type, find_class};
use super::{DidYouMean, Mismatch};
use crate::jvm::{Class, Modifiers};
use crate::rule::{Place, binary_name_candidates};
use crate::signature::{GenericType, JavaType};

/// The boot loader has all but the last.
const IMPORTED_PACKAGES: [&str; 8] = [
    "java.util",
    "java.io",
    "java.time",
    "java.net",
    "java.nio.file",
    "java.math",
    "java.util.concurrent",
    "java.net.http",
];

/// A loader cannot list its classes, so these stand in for the JDK's when a name is mistyped.
const COMMON_CLASSES: &str = "ArrayList Arrays BigDecimal BigInteger Boolean Character Collections CompletableFuture \
    ConnectException Double Duration Exception File FileNotFoundException Files Float HashMap HashSet HttpClient \
    IOException IllegalArgumentException IllegalStateException Instant Integer InterruptedException List LocalDate \
    LocalDateTime Long Map Math NullPointerException Object Objects Optional OutOfMemoryError Path Paths \
    RuntimeException Set SocketException SocketTimeoutException String StringBuilder System Thread TimeUnit \
    TimeoutException URI UUID UncheckedIOException UnknownHostException UnsupportedOperationException";

fn simple_name(name: &str) -> &str {
    name.rsplit(['.', '$', '/']).next().unwrap_or(name)
}

/// The names that the source of `owner` could mean by a class's name without an import.
fn names_near(owner: &Entry, nested: &str) -> Vec<String> {
    let outer_classes = owner.name.match_indices('$').map(|(end, _)| &owner.name[..end]);
    let inside = [owner.name.as_str()].into_iter().chain(outer_classes).map(|outer| format!("{outer}${nested}"));
    inside.chain([owner.package(), "java.lang"].map(|package| format!("{package}.{nested}"))).collect()
}

impl<'e> Scope<'_, 'e> {
    pub fn find_class(&self, dotted: &str) -> Result<Option<Class<'e>>, Mismatch> {
        self.find_near(dotted)?.map_or_else(|| self.find_far(dotted), |near| Ok(Some(near)))
    }

    /// Those that the named method's class is nested in, from the inside out.
    pub fn outer_classes(&self) -> Result<Vec<Class<'e>>, Mismatch> {
        let Entry { name, class, .. } = &*self.named.owner;
        name.rmatch_indices('$').filter_map(|(end, _)| find_class(&name[..end], class).transpose()).collect()
    }

    /// In the method's signature, or in one of the packages that every rule imports.
    pub fn find_far(&self, dotted: &str) -> Result<Option<Class<'e>>, Mismatch> {
        if !dotted.starts_with(char::is_uppercase) {
            return Ok(None);
        }
        let Some((outer, nested)) = dotted.split_once('.') else { return self.find_imported(dotted) };
        if self.find_near(outer)?.is_some() {
            return Ok(None);
        }
        let Some(outer) = self.find_imported(outer)? else { return Ok(None) };
        find_class(&format!("{}${}", outer.name()?, nested.replace('.', "$")), &outer)
    }

    pub fn require_class(&self, dotted: &str) -> Result<Class<'e>, Mismatch> {
        let missing = || {
            let likely = self.likely_classes(dotted);
            let nearest = DidYouMean::among(dotted, &likely).or(DidYouMean::among(simple_name(dotted), &likely));
            Mismatch::NoClass(dotted.to_owned(), nearest)
        };
        self.find_class(dotted).and_then(|class| class.ok_or_else(missing)).map_err(|it| it.at(Place::name(dotted)))
    }

    /// By its full name, or by one that the source of the named method or of its caller could use without an import.
    pub fn find_near(&self, dotted: &str) -> Result<Option<Class<'e>>, Mismatch> {
        let mut candidates = binary_name_candidates(dotted);
        if dotted.starts_with(char::is_uppercase) {
            candidates.extend(self.owners().flat_map(|owner| names_near(owner, &dotted.replace('.', "$"))));
        }
        candidates.iter().find_map(|name| find_class(name, self.home()).transpose()).transpose()
    }

    fn find_imported(&self, simple: &str) -> Result<Option<Class<'e>>, Mismatch> {
        let (mut found, boot) = (Vec::new(), self.erased(JavaType::class(crate::signature::OBJECT)).class()?);
        for (index, package) in IMPORTED_PACKAGES.into_iter().enumerate() {
            let seen_from = if index + 1 < IMPORTED_PACKAGES.len() { &boot } else { self.home() };
            if let Some(class) = find_class(&format!("{package}.{simple}"), seen_from)?
                && class.modifiers()?.has(Modifiers::PUBLIC)
            {
                found.push(class);
            }
        }
        for name in self.signature_classes().iter().filter(|name| simple_name(name) == simple) {
            let class = find_class(name, self.class())?;
            found.extend(class.filter(|class| !found.iter().any(|known| known.is(class))));
        }
        if found.len() > 1 {
            let candidates = found.iter().map(Class::name).collect::<Result<_, _>>()?;
            return Err(Mismatch::AmbiguousClass { name: simple.to_owned(), candidates }.at(Place::name(simple)));
        }
        Ok(found.pop())
    }

    /// Those among the parameters, the result, their type arguments and the `throws` clause.
    fn signature_classes(&self) -> Vec<String> {
        let mut names = Vec::new();
        for member in [self.named, self.member] {
            let (signature, descriptor) = (generic_signature(member), &member.method.descriptor);
            let generic = signature.parameters.iter().chain([&signature.returns]).flat_map(GenericType::parts);
            let erased = descriptor.parameters.iter().chain([&descriptor.returns]).cloned();
            names.extend(generic.map(GenericType::erasure).chain(erased).map(|each| each.innermost().to_string()));
            if member.method.name != "<init>" {
                let thrown = member.owner.class.declared_exceptions(&member.method).unwrap_or_default();
                names.extend(thrown.iter().filter_map(|class| class.name().ok()));
            }
        }
        names
    }

    /// What a mistyped name may have been meant to be, spelt with a package if that one is.
    pub fn likely_classes(&self, typed: &str) -> Vec<String> {
        let mut names = self.signature_classes();
        for owner in self.owners() {
            if let Ok(Some((count, pool))) = owner.pool() {
                let used = (1..count).filter_map(|index| pool.class_name(index)).filter(|name| !name.starts_with(b"["));
                names.extend(used.map(|name| String::from_utf8_lossy(name).replace('/', ".")));
            }
        }
        let common = COMMON_CLASSES.split(' ').map(str::to_owned);
        let is_in_reach = |name: &String| {
            let package = name.rsplit_once('.').map_or("", |(package, _)| package);
            package == "java.lang"
                || IMPORTED_PACKAGES.contains(&package)
                || self.owners().any(|owner| owner.package() == package)
        };
        // A name that is right but lacks its package gets the full name as the answer.
        let short = names.iter().filter(|name| is_in_reach(name)).map(|name| simple_name(name).to_owned());
        let short: Vec<_> = short.chain(common).filter(|name| name != typed).collect();
        [short, names].concat()
    }

    /// A type as a rule writes it.
    pub fn written_type(&self, written: &GenericType) -> Result<Type<'e>, Mismatch> {
        Ok(Type::new(self.qualified(written)?, self.home()))
    }

    fn qualified(&self, written: &GenericType) -> Result<GenericType, Mismatch> {
        Ok(match written {
            GenericType::Parameterized(dotted, arguments) => GenericType::Parameterized(
                self.require_class(dotted)?.name()?,
                arguments.iter().map(|each| self.qualified(each)).collect::<Result<_, _>>()?,
            ),
            GenericType::Erased(JavaType::Class(dotted)) => {
                GenericType::Erased(self.require_class(dotted)?.java_type()?)
            }
            GenericType::Erased(JavaType::Array(element)) => {
                GenericType::Array(self.qualified(&GenericType::Erased((**element).clone()))?.into())
            }
            GenericType::Array(element) => GenericType::Array(self.qualified(element)?.into()),
            GenericType::Super(bound) => GenericType::Super(self.qualified(bound)?.into()),
            other => other.clone(),
        })
    }
}
