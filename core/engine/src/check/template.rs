//! Checks the tree of one file, whichever actor uses it. Its `Use` nodes stay unresolved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::arguments::{Argument, Channel, Request};
use super::{Index, Notes, aliases, print, stand_ins, variables};
use crate::expression::{Setting, Term, Uses};
use crate::limits::deeper;
use crate::program::{Kind, Parameter, Print, RangeTest, Rules};
use crate::project::{self, Actor, AliasMap, Behavior, Expr, File, Map, Node, Range};
use crate::{Address, Compiler, Finding, Severity, Symbol, Type, Vocabulary, accents};

pub(super) type Templates<'a> = BTreeMap<&'a str, Source<'a>>;

/// A checked file with a tree.
pub(super) struct Source<'a> {
    pub(super) file: &'a File,
    pub(super) path: Arc<str>,
    pub(super) params: &'a [(String, Type)],
    pub(super) root: Template,
    pub(super) uses: Uses,
}

pub(super) struct Template {
    pub(super) form: Form,
    pub(super) address: Address,
    pub(super) print: Print,
    /// Of a behavior: its `run`, then its `non_blocking` children.
    pub(super) children: Vec<Template>,
}

pub(super) enum Form {
    Use { alias: String, passing: Passing },
    Behavior { rules: Arc<Rules>, overrides: AliasMap },
    StandIn { key: String, parameters: Box<[Parameter]> },
    Plain(Kind),
}

impl Template {
    pub(super) fn new(form: Form, address: Address, label: &str, children: Vec<Self>) -> Self {
        Self {
            form,
            address,
            print: Print { label: Symbol::new(label), start: 0, own: 0, whole: 0 },
            children,
        }
    }

    pub(super) fn late_use(alias: &str, channel: Channel, address: Address) -> Self {
        let form = Form::Use { alias: alias.to_owned(), passing: Passing::Late(channel) };
        Self::new(form, address, alias, Vec::new())
    }
}

/// How a file gets its arguments.
pub(super) enum Passing {
    Written(Vec<Argument>),
    /// With each job or offer.
    Late(Channel),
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
        if !behavior.name.is_empty() && !accents::same(&behavior.name, file.name()) {
            let message = format!("a file is named by its stem, so this one is `{}`", file.name());
            notes.add(file, Finding::warning(&Address::TOP.field("name"), message));
        }
        behavior.params.keys().for_each(|name| _ = notes.uses.text(name));
        let mut builder = Builder::new(index, vocabulary, &behavior.params.0);
        let root = builder.behavior(behavior, file.name(), Address::TOP);
        let uses = builder.finish(file, notes);
        Self { file, path: file.path().into(), params: &behavior.params.0, root, uses }
    }

    /// It becomes an unnamed behavior, so that it leaves no more in a trace than code would.
    pub(super) fn of_stand_in(
        file: &'a File,
        (node, address): (&Node, &Address),
        params: &'a [(String, Type)],
        index: &Index<'a>,
        vocabulary: &Vocabulary,
        notes: &mut Notes,
    ) -> Self {
        let mut builder = Builder::new(index, vocabulary, params);
        let mut root = builder.behavior(&Behavior::default(), "", address.clone());
        builder.compiler.setting.has_elapsed = true;
        root.children = vec![builder.node(node, address.clone())];
        let uses = builder.finish(file, notes);
        Self { file, path: file.path().into(), params, root, uses }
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
        let uses = builder.finish(file, notes);
        Some(Self { file, path: file.path().into(), params: &[], root, uses })
    }
}

pub(super) struct Builder<'c> {
    pub(super) compiler: Compiler<'c>,
    pub(super) index: &'c Index<'c>,
    pub(super) requests: Vec<Request>,
}

/// A `Use` shares its place with a file's top behavior, so their calls are numbered apart.
const FIRST_SITE_OF_USE: u32 = 1 << 30;

impl<'c> Builder<'c> {
    pub(super) fn new(
        index: &'c Index<'c>,
        vocabulary: &'c Vocabulary,
        params: &'c [(String, Type)],
    ) -> Self {
        let setting = Setting { params, has_self: true, ..Setting::default() };
        Self { compiler: Compiler::in_setting(vocabulary, setting), index, requests: Vec::new() }
    }

    /// Hands over what was found in `file`, and gives back what only that file uses.
    pub(super) fn finish(self, file: &File, notes: &mut Notes) -> Uses {
        notes
            .requests
            .extend(self.requests.into_iter().map(|request| (file.path().to_owned(), request)));
        notes.absorb(file, self.compiler)
    }

    pub(super) fn setting(
        &mut self,
        expr: &Option<Expr>,
        address: &Address,
        ty: Type,
    ) -> Option<Term> {
        Some(self.compiler.term(expr.as_ref()?, address, ty))
    }

    pub(super) fn report(&mut self, finding: Finding) {
        self.compiler.findings.push(finding);
    }

    pub(super) fn node(&mut self, node: &Node, address: Address) -> Template {
        let node = if self.compiler.is_flooded() { &Node::Idle } else { node };
        let mut template = self.unprinted(node, address);
        template.print.start = print::start(node);
        template.print.own ^= template.print.start;
        template
    }

    fn unprinted(&mut self, node: &Node, address: Address) -> Template {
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
            Node::Jobs(jobs) => return self.jobs(jobs, address),
            Node::Satisfy(satisfy) => return self.satisfy(satisfy, address),
            Node::Transfer(legs) => ("Transfer", self.transfer(legs, &address)),
            Node::Code(code) => {
                self.compiler.uses.text(&code.name);
                let form = stand_ins::form(self.code(code, &address), self.compiler.vocabulary);
                return Template::new(form, address, &code.name, Vec::new());
            }
            Node::Check(expr) => {
                ("Check", Kind::Check(self.compiler.condition(expr, &address).term.into()))
            }
            Node::Do(actions) => ("Do", Kind::Do(self.actions(actions, &address).into())),
            Node::Wait(expr) => {
                ("Wait", Kind::Wait(self.compiler.term(expr, &address, Type::Number).into()))
            }
            Node::Idle => ("Idle", Kind::Idle),
            Node::Prioritized(children) => {
                self.warn_of_checks(children, &address);
                ("Prioritized", Kind::Prioritized)
            }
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
                return Template::new(form, address, "Repeat", children);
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
        Template::new(Form::Plain(kind), address, label, children)
    }

    fn warn_of_checks(&mut self, prioritized: &[Node], list: &Address) {
        for (position, _) in
            prioritized.iter().enumerate().filter(|(_, it)| matches!(it, Node::Check(_)))
        {
            let message =
                "a `Check` directly under `Prioritized` is passed over whether it holds or not";
            let help = "to skip the nodes after it when it holds, use `Selector`; to stop them as soon as \
                        it holds, or unless it does, put the condition in their `until` or `while`";
            self.report(Finding::warning(&list.index(position), message).help(help));
        }
    }

    pub(super) fn nodes(&mut self, nodes: &[Node], list: &Address) -> Vec<Template> {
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

    fn behavior(&mut self, behavior: &Behavior, name: &str, address: Address) -> Template {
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
        let mut template = Template::new(
            Form::Behavior { rules, overrides: overrides.clone() },
            address,
            name,
            children,
        );
        template.print.own = print::own(behavior);
        template
    }

    fn rules(
        &mut self,
        behavior: &Behavior,
        name: &str,
        when: Box<[Term]>,
        address: &Address,
    ) -> Rules {
        let mut setting = |expr, field, ty| self.setting(expr, &address.field(field), ty);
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

    fn use_(&mut self, node: &project::Use, address: Address) -> Template {
        // `active` must find it by the name that it was declared with.
        let alias = self.index.declared_form(&node.alias).unwrap_or(&node.alias);
        self.note_alias(alias, &address);
        self.compiler.site = FIRST_SITE_OF_USE;
        let passing = Passing::Written(self.arguments(&node.with, &address));
        Template::new(Form::Use { alias: alias.to_owned(), passing }, address, alias, Vec::new())
    }

    pub(super) fn note_alias(&mut self, alias: &str, address: &Address) {
        self.compiler.uses.text(alias);
        if !self.index.knows(alias) {
            // It becomes an error if some actor's tree gets here.
            let finding = aliases::no_such_alias(self.index, alias, address);
            self.report(Finding { severity: Severity::Warning, ..finding });
        }
    }

    pub(super) fn arguments(&mut self, with: &Map<Expr>, address: &Address) -> Vec<Argument> {
        let arguments = with.iter().map(|(name, expr)| {
            let typed = self.compiler.typed(expr, &address.field("with").key(name));
            Argument { name: name.to_owned(), term: Arc::new(typed.term), ty: typed.ty }
        });
        arguments.collect()
    }
}
