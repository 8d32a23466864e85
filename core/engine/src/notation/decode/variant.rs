//! The brackets after a variant's name, which a struct inside it shares: `Use(alias: "x")`.

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::fault::Fault;
use super::{Decoded, Decoder};
use crate::notation::syntax::{Bracket, Group};

#[derive(Clone, Copy)]
pub(super) struct Variant<'a> {
    pub(crate) name: &'a str,
    pub(crate) decoder: Decoder<'a>,
}

impl<'a> Variant<'a> {
    fn brackets(self) -> Decoded<&'a Group> {
        self.decoder.group(Bracket::Round, format_args!("`{}(...)`", self.name))
    }

    fn only_value(self) -> Decoded<Decoder<'a>> {
        let group = self.brackets()?;
        match group.wrapped() {
            Some(only) if !self.decoder.is_skipped(only) => Ok(self.decoder.to(only)),
            _ => Err(Fault {
                help: (group.items.len() > 1)
                    .then(|| "a list goes in `[...]`, and a decimal takes a point".to_owned()),
                ..de::Error::custom(format!("`{}` takes one value, without a name", self.name))
            }),
        }
    }
}

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Decoded<(S::Value, Self)> {
        Ok((seed.deserialize(IntoDeserializer::<Fault>::into_deserializer(self.name))?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'a> {
    type Error = Fault;

    fn unit_variant(self) -> Decoded<()> {
        match self.decoder.value.group() {
            Some(_) => self.decoder.mismatch(format!("`{}` without brackets", self.name)),
            None => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Decoded<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Decoded<V::Value> {
        self.decoder.tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        self.decoder.entries(self.brackets()?, Some(fields), visitor)
    }
}

macro_rules! read_the_only_value {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
            self.only_value()?.$method(visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for Variant<'a> {
    type Error = Fault;

    read_the_only_value! {
        deserialize_any deserialize_seq deserialize_map deserialize_string deserialize_option
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        de::VariantAccess::struct_variant(self, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        self.only_value()?.deserialize_enum(name, variants, visitor)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier ignored_any
    }
}
