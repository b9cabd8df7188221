//! The JVM's time zone.

use super::{Env, JdkMethod, JvmResult, Object, Value};

const TIME_ZONE: &str = "java.util.TimeZone";

/// `None` is UTC.
#[derive(Clone)]
pub struct TimeZone<'e>(Option<Object<'e>>);

impl<'e> Env<'e> {
    /// What `TimeZone.getDefault` would give. Calling that would fix the default, and a program that sets
    /// `user.timezone` in its `main` would then be too late.
    pub fn time_zone(self) -> JvmResult<TimeZone<'e>> {
        static SYSTEM_ID: JdkMethod =
            JdkMethod::of_class(TIME_ZONE, "getSystemTimeZoneID", "(Ljava/lang/String;)Ljava/lang/String;");
        static SYSTEM_OFFSET_ID: JdkMethod =
            JdkMethod::of_class(TIME_ZONE, "getSystemGMTOffsetID", "()Ljava/lang/String;");

        let class = self.load_class(TIME_ZONE, None)?;
        class.initialise()?;
        if let Some(zone) = class.read_static("defaultTimeZone")?.into_object() {
            return Ok(TimeZone(Some(zone)));
        }
        let id = match self.property("user.timezone")? {
            Some(id) if !id.text()?.is_empty() => Some(id),
            _ => SYSTEM_ID.call(self, &[self.property("java.home")?.into()])?.into_object(),
        };
        // Servers mostly have one of these, and are spared the 10 ms that it takes to load the JDK's table of zones.
        if matches!(id.as_ref().map(Object::text).transpose()?.as_deref(), Some("UTC" | "Etc/UTC" | "GMT")) {
            return Ok(TimeZone(None));
        }
        let zone = match self.zone_named(id, false)?.into_object() {
            Some(zone) => zone,
            None => self.zone_named(SYSTEM_OFFSET_ID.call(self, &[])?.into_object(), true)?.non_null()?,
        };
        Ok(TimeZone(Some(zone)))
    }

    fn zone_named(self, id: Option<Object<'e>>, or_else_gmt: bool) -> JvmResult<Value<'e>> {
        static FIND: JdkMethod =
            JdkMethod::of_class(TIME_ZONE, "getTimeZone", "(Ljava/lang/String;Z)Ljava/util/TimeZone;");
        FIND.call(self, &[Value::Object(id.map_or_else(|| self.string("GMT"), Ok)?), Value::boolean(or_else_gmt)])
    }

    fn property(self, name: &str) -> JvmResult<Option<Object<'e>>> {
        static GET: JdkMethod =
            JdkMethod::of_class("java.lang.System", "getProperty", "(Ljava/lang/String;)Ljava/lang/String;");
        GET.call(self, &[Value::Object(self.string(name)?)]).map(Value::into_object)
    }
}

impl TimeZone<'_> {
    /// Both are in milliseconds.
    pub fn offset_at(&self, time: i64) -> JvmResult<i64> {
        static OFFSET: JdkMethod = JdkMethod::of_instance(TIME_ZONE, "getOffset", "(J)I");
        let Some(zone) = &self.0 else { return Ok(0) };
        Ok(OFFSET.call_on(zone, &[Value::long(time)])?.scalar()?.bits())
    }
}
