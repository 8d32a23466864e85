//! Files that may extend others, in which a field left out differs from one at its default.

/// Implements serde's two traits for the struct of a file that may extend another, such as a host's
/// own scenarios. The struct implements `Default`, and besides the listed fields has
/// `extends: String` and `given_defaults: Vec<&'static str>`. A field after `always` is written
/// even at its default, unless the file extends another.
#[macro_export]
macro_rules! extensible_file {
    ($name:ident { $($field:ident),* } $(always $always:ident)?) => {
        impl $name {
            /// Whether the file says anything about that field, as opposed to inheriting it.
            pub fn gives(&self, field: &str) -> bool {
                let default = Self::default();
                self.given_defaults.contains(&field)
                    $(|| field == stringify!($field) && self.$field != default.$field)*
            }

            /// Has a field that was just set be written, even if that is to its default.
            pub fn give(&mut self, field: &'static str) {
                self.given_defaults.retain(|it| *it != field);
                if !self.extends.is_empty() && !self.gives(field) {
                    self.given_defaults.push(field);
                    self.given_defaults.sort_unstable();
                }
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use ::serde::ser::SerializeStruct;
                let always: &[&str] = &[$(stringify!($always))?];
                let is_written =
                    |field| self.gives(field) || self.extends.is_empty() && always.contains(&field);
                let count = ["extends", $(stringify!($field)),*].len();
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                if !self.extends.is_empty() {
                    fields.serialize_field("extends", &self.extends)?;
                }
                $(if is_written(stringify!($field)) {
                    fields.serialize_field(stringify!($field), &self.$field)?;
                })*
                fields.end()
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                const FIELDS: &[&str] = &[$(stringify!($field),)* "extends"];
                struct Fields;
                struct Key;

                impl<'de> ::serde::de::DeserializeSeed<'de> for Key {
                    type Value = Option<&'static str>;

                    fn deserialize<D: ::serde::Deserializer<'de>>(
                        self,
                        from: D,
                    ) -> Result<Self::Value, D::Error> {
                        from.deserialize_identifier(self)
                    }
                }

                impl ::serde::de::Visitor<'_> for Key {
                    type Value = Option<&'static str>;

                    fn expecting(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                        f.write_str("a field's name")
                    }

                    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
                        Ok(FIELDS.iter().copied().find(|field| *field == key))
                    }
                }

                impl<'de> ::serde::de::Visitor<'de> for Fields {
                    type Value = $name;

                    fn expecting(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                        f.write_str(concat!("`", stringify!($name), "(...)`"))
                    }

                    fn visit_map<A: ::serde::de::MapAccess<'de>>(
                        self,
                        mut map: A,
                    ) -> Result<$name, A::Error> {
                        let (mut file, mut given) = ($name::default(), Vec::new());
                        while let Some(field) = map.next_key_seed(Key)? {
                            match field {
                                Some("extends") => file.extends = map.next_value()?,
                                $(Some(field @ stringify!($field)) => {
                                    file.$field = map.next_value()?;
                                    given.push(field);
                                })*
                                _ => _ = map.next_value::<::serde::de::IgnoredAny>()?,
                            }
                        }
                        given.into_iter().for_each(|field| file.give(field));
                        Ok(file)
                    }
                }

                from.deserialize_struct(stringify!($name), FIELDS, Fields)
            }
        }
    };
}
