//! Checks the tree of one file, whichever actor uses it. Its `Use` nodes stay unresolved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Index, Notes, aliases, variables};
use crate::expression::{Setting, Term, Ty, Uses};
use crate::limits::deeper;
use crate::program::{self, Kind, RangeTest, Rules};
use crate::project::{self, Actor, AliasMap, Behavior, Expr, File, Map, Node, Range};
use crate::{Address, Compiler, Finding, Severity, Type, Vocabulary};

pub(super) type Templates<'a> = BTreeMap<&'a str, Source<'a>>;

/// A checked file with a tree.
pub(super) struct Source<'a> {
    pub(super) file: &'a File,
    pub(super) path: Arc<str>,
    pub(super) params: &'a [(String, Type)],
    pub(super) root: Template<'a>,
    pub(super) uses: Uses,
}

pub(super) struct Template<'a> {
    pub(super) form: Form<'a>,
    pub(super) address: Address,
    /// Tells it from its siblings: its name, its alias, or else its kind.
    pub(super) label: &'a str,
    /// Of a behavior: its `run`, then its `non_blocking` children.
    pub(super) children: Vec<Template<'a>>,
}

pub(super) enum Form<'a> {
    Use { alias: &'a str, arguments: Vec<Argument<'a>> },
    Behavior { rules: Arc<Rules>, overrides: &'a AliasMap },
    Plain(Kind),
}

pub(super) struct Argument<'a> {
    pub(super) name: &'a str,
    pub(super) term: Arc<Term>,
    pub(super) ty: Ty,
}

impl<'a> Source<'a> {
    pub(super) fn of_behavior(
        file: &'a File,
        behavior: &'a Behavior,
        index: &Index<'a>,
        vocabulary: &Vocabulary,
        notes: &mut Notes,
    ) -> Self {
        variables::check_params(file, &behavior.params, notes);
        if !behavior.name.is_empty() && behavior.name != file.name() {
            let message = format!("a file is named by its stem, so this one is `{}`", file.name());
            notes.add(file, Finding::warning(&Address::TOP.field("name"), message));
        }
        let mut builder = Builder::new(index, vocabulary, &behavior.params.0);
        let root = builder.behavior(behavior, file.name(), Address::TOP);
        let uses = notes.absorb(file, builder.compiler);
        Self { file, path: file.path().into(), params: &behavior.params.0, root, uses }
    }

    pub(super) fn of_actor(
        file: &'a File,
        actor: &'a Actor,
        index: &Index<'a>,
        vocabulary: &Vocabulary,
        notes: &mut Notes,
    ) -> Option<Self> {
        let mut builder = Builder::new(index, vocabulary, &[]);
        let root = builder.node(actor.run.as_ref()?, Address::TOP.field("run"));
        let uses = notes.absorb(file, builder.compiler);
        Some(Self { file, path: file.path().into(), params: &[], root, uses })
    }
}

pub(super) struct Builder<'c> {
    pub(super) compiler: Compiler<'c>,
    index: &'c Index<'c>,
}

/// A `Use` shares its place with a file's top behavior, so their calls are numbered apart.
const FIRST_SITE_OF_USE: u32 = 1 << 30;

impl<'c> Builder<'c> {
    fn new(index: &'c Index<'c>, vocabulary: &'c Vocabulary, params: &'c [(String, Type)]) -> Self {
        let setting = Setting { params, has_self: true, ..Setting::default() };
        Self { compiler: Compiler::in_setting(vocabulary, setting), index }
    }

    pub(super) fn report(&mut self, finding: Finding) {
        self.compiler.findings.push(finding);
    }

    pub(super) fn node<'a>(&mut self, node: &'a Node, address: Address) -> Template<'a> {
        self.compiler.site = 0;
        let (label, kind) = match node {
            Node::Use(node) => return self.use_(node, address),
            Node::Behavior(behavior) => {
                if !behavior.params.is_empty() {
                    let message = "only a file's top behavior has `params`";
                    self.report(Finding::error(&address.field("params"), message).on_key());
                }
                return deeper(|| self.behavior(behavior, &behavior.name, address));
            }
            Node::States(machine) => return deeper(|| self.states(machine, address)),
            Node::Code(code) => (code.name.as_str(), self.code(code, &address)),
            Node::Check(expr) => {
                ("Check", Kind::Check(self.compiler.condition(expr, &address).term.into()))
            }
            Node::Do(actions) => ("Do", Kind::Do(self.actions(actions, &address).into())),
            Node::Wait(expr) => {
                ("Wait", Kind::Wait(self.compiler.term(expr, &address, Type::Number).into()))
            }
            Node::Idle => ("Idle", Kind::Idle),
            Node::Prioritized(_) => ("Prioritized", Kind::Prioritized),
            Node::Sequential(_) => ("Sequential", Kind::Sequential),
            Node::Selector(_) => ("Selector", Kind::Selector),
            Node::Random(_) => ("Random", Kind::Random),
            Node::Acts(_) => ("Acts", Kind::Acts),
            Node::Repeat(repeat) => {
                if repeat.times == Some(0) {
                    let finding = Finding::error(&address.field("times"), "`times` is at least 1");
                    self.report(finding.help("leave it out to repeat for ever"));
                }
                let children = vec![deeper(|| self.node(&repeat.run, address.field("run")))];
                let form = Form::Plain(Kind::Repeat { times: repeat.times });
                return Template { form, address, label: "Repeat", children };
            }
        };
        let idle = node.children().iter().position(|child| *child == Node::Idle);
        if let Some(idle) =
            idle.filter(|idle| idle + 1 < node.children().len() && label != "Random")
        {
            let message = "this node never runs, since the `Idle` before it never ends";
            self.report(Finding::warning(&address.index(idle + 1), message));
        }
        let children = self.nodes(node.children(), &address);
        Template { form: Form::Plain(kind), address, label, children }
    }

    pub(super) fn nodes<'a>(&mut self, nodes: &'a [Node], list: &Address) -> Vec<Template<'a>> {
        let numbered = nodes.iter().enumerate();
        numbered.map(|(position, node)| deeper(|| self.node(node, list.index(position)))).collect()
    }

    /// The conditions, and whether one of them can give a stimulus.
    pub(super) fn conditions(&mut self, exprs: &[Expr], list: &Address) -> (Box<[Term]>, bool) {
        let mut gives_object = false;
        let terms = exprs.iter().enumerate().map(|(position, expr)| {
            let typed = self.compiler.condition(expr, &list.index(position));
            gives_object |= typed.ty.is_object();
            typed.term
        });
        (terms.collect(), gives_object)
    }

    fn behavior<'a>(
        &mut self,
        behavior: &'a Behavior,
        name: &'a str,
        address: Address,
    ) -> Template<'a> {
        let outer = self.compiler.setting;
        let (when, gives_object) = self.conditions(&behavior.when, &address.field("when"));
        self.compiler.setting.has_stimulus |= gives_object;
        self.compiler.setting.has_elapsed = true;
        let rules = Arc::new(self.rules(behavior, name, when, &address));
        let overrides = &behavior.overrides;
        self.compiler.findings.extend(aliases::dangling(
            self.index,
            overrides,
            &address.field("overrides"),
        ));

        let mut children = vec![self.node(&behavior.run, address.field("run"))];
        children.extend(self.nodes(&behavior.non_blocking, &address.field("non_blocking")));
        self.compiler.setting = outer;
        Template { form: Form::Behavior { rules, overrides }, address, label: name, children }
    }

    fn rules(
        &mut self,
        behavior: &Behavior,
        name: &str,
        when: Box<[Term]>,
        address: &Address,
    ) -> Rules {
        let mut setting = |expr: &Option<Expr>, field, ty| {
            Some(self.compiler.term(expr.as_ref()?, &address.field(field), ty))
        };
        Rules {
            timeout: setting(&behavior.timeout, "timeout", Type::Number),
            cooldown: setting(&behavior.cooldown, "cooldown", Type::Number),
            can_interrupt: setting(&behavior.can_interrupt, "can_interrupt", Type::Bool),
            weight: setting(&behavior.weight, "weight", Type::Number),
            name: (!name.is_empty()).then(|| self.compiler.uses.text(name)),
            when,
            while_: self.conditions(&behavior.while_, &address.field("while")).0,
            until: self.conditions(&behavior.until, &address.field("until")).0,
            range: behavior.range.as_ref().map(|range| self.range(range, &address.field("range"))),
            critical: behavior.critical,
            on_activate: self.actions(&behavior.on_activate, &address.field("on_activate")),
            on_update: self.actions(&behavior.on_update, &address.field("on_update")),
            on_deactivate: self.actions(&behavior.on_deactivate, &address.field("on_deactivate")),
        }
    }

    fn range(&mut self, range: &Range, address: &Address) -> Box<RangeTest> {
        let (Range::Within(distances) | Range::Beyond(distances)) = range;
        Box::new(RangeTest {
            is_within: matches!(range, Range::Within(_)),
            target: self.compiler.term(&distances.target, &address.field("target"), Type::Place),
            start: self.compiler.term(&distances.start, &address.field("start"), Type::Number),
            stop: self.compiler.term(&distances.stop, &address.field("stop"), Type::Number),
        })
    }

    fn use_<'a>(&mut self, node: &'a project::Use, address: Address) -> Template<'a> {
        let alias = node.alias.as_str();
        self.compiler.uses.text(alias);
        if !self.index.behaviors.contains_key(alias) && !self.index.aliases.contains(alias) {
            // It becomes an error if some actor's tree gets here.
            let finding = aliases::no_such_alias(self.index, alias, &address);
            self.report(Finding { severity: Severity::Warning, ..finding });
        }
        self.compiler.site = FIRST_SITE_OF_USE;
        let arguments = self.arguments(&node.with, &address);
        Template {
            form: Form::Use { alias, arguments },
            address,
            label: alias,
            children: Vec::new(),
        }
    }

    fn arguments<'a>(&mut self, with: &'a Map<Expr>, address: &Address) -> Vec<Argument<'a>> {
        let arguments = with.iter().map(|(name, expr)| {
            let typed = self.compiler.typed(expr, &address.field("with").key(name));
            Argument { name, term: Arc::new(typed.term), ty: typed.ty }
        });
        arguments.collect()
    }

    fn code(&mut self, code: &project::Code, address: &Address) -> Kind {
        let (vocabulary, name) = (self.compiler.vocabulary, &code.name);
        let Some(index) = vocabulary.code.iter().position(|signature| signature.name == *name)
        else {
            if !vocabulary.unread.contains(&project::Kind::Catalog) {
                let known = vocabulary.code.iter().map(|signature| signature.name.as_str());
                let finding = Finding::error(
                    &address.field("name"),
                    format!("unknown code behavior `{name}`"),
                );
                self.report(
                    finding
                        .help("a `.catalog` file declares those of your game")
                        .suggest(name, known),
                );
            }
            self.arguments(&code.with, address);
            return Kind::Idle;
        };
        let signature = &vocabulary.code[index];
        let known = || signature.inputs.iter().map(|input| input.name.as_str());
        let unknown: Vec<_> =
            code.with.keys().filter(|key| known().all(|input| input != *key)).collect();
        for key in &unknown {
            let finding = Finding::error(
                &address.field("with").key(key),
                format!("`{name}` has no input `{key}`"),
            );
            let help = format!("its inputs are: {}", known().collect::<Vec<_>>().join(", "));
            self.report(finding.on_key().help(help).suggest(key, known()));
        }
        let inputs = signature.inputs.iter().zip(&signature.defaults).map(|(input, default)| {
            let term = match (code.with.get(&input.name), default) {
                (Some(expr), _) => {
                    self.compiler.term(expr, &address.field("with").key(&input.name), input.ty)
                }
                (None, Some(default)) => Term::Constant(*default),
                (None, None) => {
                    if unknown.is_empty() {
                        self.report(missing_argument(address, name, &input.name, input.ty));
                    }
                    Term::NONE
                }
            };
            (term, default.is_none())
        });
        Kind::Code(Arc::new(program::Code { index, inputs: inputs.collect() }))
    }
}

pub(super) fn missing_argument(address: &Address, callee: &str, name: &str, ty: Type) -> Finding {
    Finding::error(address, format!("`{callee}` needs the argument `{name}`, {}", Ty::Is(ty)))
        .help(format!("add `with: {{\"{name}\": ...}}`"))
}
