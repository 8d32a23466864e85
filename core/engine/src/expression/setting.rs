//! Where an expression stands, which decides what it can name.

use super::locals::Local;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::Type;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setting<'a> {
    pub(crate) params: &'a [(String, Type)],
    pub(crate) objects: Option<&'a BTreeMap<String, usize>>,
    pub(crate) has_self: bool,
    pub(crate) has_stimulus: bool,
    /// Inside a behavior or a transition; elsewhere `elapsed` and `dt` are 0.
    pub(crate) has_elapsed: bool,
    /// A first value is computed before the host knows the object, so it cannot ask the host.
    pub(crate) is_first_value: bool,
}

/// What the expressions at one place can name.
#[derive(Clone, Debug, Default)]
pub struct ScopeAt {
    params: Vec<(String, Type)>,
    objects: Vec<String>,
    pub(crate) in_sight: Vec<Arc<Local>>,
    /// Without its parameters and objects.
    setting: Setting<'static>,
}

impl From<Setting<'_>> for ScopeAt {
    fn from(setting: Setting<'_>) -> Self {
        let Setting { params, objects, has_self, has_stimulus, has_elapsed, is_first_value } =
            setting;
        Self {
            params: params.to_vec(),
            in_sight: Vec::new(),
            objects: objects.into_iter().flat_map(|it| it.keys().cloned()).collect(),
            setting: Setting {
                params: &[],
                objects: None,
                has_self,
                has_stimulus,
                has_elapsed,
                is_first_value,
            },
        }
    }
}

impl ScopeAt {
    /// For a file of the host's own, whose expressions name objects, as a scenario's do.
    pub fn of_objects(objects: Vec<String>, has_self: bool) -> Self {
        Self { objects, setting: Setting { has_self, ..Setting::default() }, ..Self::default() }
    }

    pub(super) fn with_locals(self, locals: &[Arc<Local>]) -> Self {
        // Each place has a copy, so tools are told of only the innermost.
        const MOST: usize = 128;
        Self { in_sight: locals[locals.len().saturating_sub(MOST)..].to_vec(), ..self }
    }

    /// The parameters, locals, items and objects.
    pub fn locals(&self) -> impl Iterator<Item = &str> {
        let locals = self.in_sight.iter().map(|it| &it.name).filter(|name| !name.is_empty());
        self.params
            .iter()
            .map(|(name, _)| name)
            .chain(locals)
            .chain(&self.objects)
            .map(String::as_str)
    }

    pub(crate) fn setting(&self) -> Setting<'_> {
        Setting { params: &self.params, ..self.setting }
    }
}
