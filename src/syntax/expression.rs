//! Gives a flat run of operands and operators its precedence.
//!
//! pest's `PrattParser` does not fit here: a run of tokens may hold an `x` that turns out to be an operator, and
//! a sum of 100,000 words must become one wide node rather than a deep tree.

use std::iter::Peekable;

use super::builder::TreeBuilder;
use super::grammar::{Pair, Rule, next};
use super::tree::{Argument, Binder, Clause, Comparison, Expr, ExprKind, Operator, Pattern};
use super::word::cell_in;
use crate::error::{Error, Result, refuse};
use crate::limits::NESTING;
use crate::source::{Span, excerpt};

pub(crate) const RESERVED: [&str; 24] = [
    "var", "let", "for", "in", "if", "then", "else", "rule", "genre", "use", "require", "and", "or", "not", "xor",
    "div", "minimize", "maximize", "minimise", "maximise", "true", "false", "none", "bool",
];

enum Token {
    Operand(Expr),
    Infix(Operator),
    Plus,
    Minus,
    Not,
    If,
    Then,
    Else,
}

type Tokens = Peekable<std::vec::IntoIter<(Token, Span)>>;

const NOT_LEVEL: u8 = 6;
const MINUS_LEVEL: u8 = 11;

fn level(operator: Operator) -> u8 {
    match operator {
        Operator::Iff => 1,
        Operator::Implies => 2,
        Operator::Or => 3,
        Operator::Xor => 4,
        Operator::And => 5,
        Operator::Compare(_) => 7,
        Operator::Range => 8,
        Operator::Add | Operator::Subtract => 9,
        Operator::Multiply | Operator::Divide | Operator::FloorDivide | Operator::Remainder => 10,
        Operator::Power => 12,
    }
}

fn infix(text: &str) -> Token {
    Token::Infix(match text {
        "then" => return Token::Then,
        "else" => return Token::Else,
        "<=>" => Operator::Iff,
        "=>" => Operator::Implies,
        "or" => Operator::Or,
        "xor" => Operator::Xor,
        "and" => Operator::And,
        "=" | "==" => Operator::Compare(Comparison::Equal),
        "!=" | "≠" => Operator::Compare(Comparison::Unequal),
        "<" => Operator::Compare(Comparison::Less),
        "<=" | "≤" => Operator::Compare(Comparison::AtMost),
        ">" => Operator::Compare(Comparison::Greater),
        ">=" | "≥" => Operator::Compare(Comparison::AtLeast),
        "in" => Operator::Compare(Comparison::In),
        _ if text.starts_with("not") => Operator::Compare(Comparison::NotIn),
        ".." => Operator::Range,
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "/" | "÷" => Operator::Divide,
        "div" => Operator::FloorDivide,
        "%" => Operator::Remainder,
        "^" | "**" => Operator::Power,
        _ => Operator::Multiply,
    })
}

impl TreeBuilder<'_> {
    pub(super) fn expression(&mut self, pair: Pair) -> Result<Expr> {
        self.nested(self.span(&pair), |builder| {
            let mut tokens = builder.tokens(pair)?.into_iter().peekable();
            let expression = builder.climb(&mut tokens, 0)?;
            match tokens.next() {
                Some((_, span)) => refuse!(span, "this belongs in `if … then … else …`"),
                None => Ok(expression),
            }
        })
    }

    pub(super) fn expressions(&mut self, pair: Pair) -> Result<Vec<Expr>> {
        pair.into_inner().map(|item| self.expression(item)).collect()
    }

    fn tokens(&mut self, pair: Pair) -> Result<Vec<(Token, Span)>> {
        let mut tokens = Vec::new();
        let mut postfixes = 0;
        for part in pair.into_inner() {
            let span = self.span(&part);
            let token = match (part.as_rule(), part.as_str()) {
                (Rule::sign, "+") => Token::Plus,
                (Rule::sign, _) => Token::Minus,
                (Rule::prefix, "not") => Token::Not,
                (Rule::prefix, _) => Token::If,
                (Rule::logic | Rule::comparison | Rule::arithmetic, text) => infix(text),
                (Rule::capitals | Rule::any_tokens, _) => {
                    for operand in self.run(part)? {
                        let span = operand.span;
                        tokens.extend([(Token::Operand(operand), span), (Token::Infix(Operator::Multiply), span)]);
                    }
                    tokens.pop();
                    postfixes = 0;
                    continue;
                }
                (Rule::arguments | Rule::indices | Rule::field | Rule::superscript, _) => {
                    let Some((Token::Operand(subject), start)) = tokens.pop() else {
                        unreachable!("the grammar puts an operand before each postfix")
                    };
                    postfixes += 1;
                    NESTING.check(self.depth + postfixes).map_err(|error| error.at(span))?;
                    let kind = self.postfix(subject, part)?;
                    let span = start.to(span);
                    tokens.push((Token::Operand(Expr { kind, span }), span));
                    continue;
                }
                _ => Token::Operand(Expr { kind: self.primary(part)?, span }),
            };
            postfixes = 0;
            tokens.push((token, span));
        }
        Ok(tokens)
    }

    fn climb(&mut self, tokens: &mut Tokens, least: u8) -> Result<Expr> {
        let mut left = self.prefixed(tokens)?;
        while let Some(&(Token::Infix(first), _)) = tokens.peek()
            && level(first) >= least
        {
            let mut rest = Vec::new();
            let same_level = |(token, _): &(Token, Span)| matches!(token, Token::Infix(o) if level(*o) == level(first));
            let mut span = left.span;
            while let Some((Token::Infix(operator), at)) = tokens.next_if(same_level) {
                if operator == Operator::Range && !rest.is_empty() {
                    refuse!(at, "a range has only two ends");
                }
                let right = match operator {
                    Operator::Power | Operator::Implies => self.nested(at, |b| b.climb(tokens, level(first)))?,
                    _ => self.climb(tokens, level(first) + 1)?,
                };
                span = span.to(right.span);
                rest.push((operator, right));
            }
            left = Expr { kind: ExprKind::Chain(Box::new(left), rest), span };
        }
        Ok(left)
    }

    fn prefixed(&mut self, tokens: &mut Tokens) -> Result<Expr> {
        let (token, span) = tokens.next().expect("the grammar puts an operand after each operator");
        let (wrap, least): (fn(Box<Expr>) -> ExprKind, u8) = match token {
            Token::Operand(operand) => return Ok(operand),
            Token::Plus => return self.nested(span, |builder| builder.climb(tokens, MINUS_LEVEL)),
            Token::Minus => (ExprKind::Negate, MINUS_LEVEL),
            Token::Not => (ExprKind::Not, NOT_LEVEL),
            _ => return self.nested(span, |builder| builder.conditional(tokens, span)),
        };
        let operand = self.nested(span, |builder| builder.climb(tokens, least))?;
        Ok(Expr { span: span.to(operand.span), kind: wrap(Box::new(operand)) })
    }

    fn conditional(&mut self, tokens: &mut Tokens, span: Span) -> Result<Expr> {
        let condition = self.climb(tokens, 0)?;
        let Some((Token::Then, _)) = tokens.next() else {
            refuse!(span, "this `if` needs `then … else …`, or statements in braces")
        };
        let chosen = self.climb(tokens, 0)?;
        let Some((Token::Else, _)) = tokens.next() else {
            return Err(Error::input("this `if` has no `else`").at(span).help("for “if a, then b”, write `a => b`"));
        };
        let otherwise = self.climb(tokens, 0)?;
        Ok(Expr { span: span.to(otherwise.span), kind: ExprKind::If(Box::new([condition, chosen, otherwise])) })
    }

    fn primary(&mut self, pair: Pair) -> Result<ExprKind> {
        let text = pair.as_str();
        let span = self.span(&pair);
        Ok(match pair.as_rule() {
            Rule::string => ExprKind::Text(Self::short_text(&text[1..text.len() - 1], span)?.into()),
            Rule::plain_group => self.expression(pair)?.kind,
            Rule::group => self.expression(next(&mut pair.into_inner()))?.kind,
            Rule::list => self.collection(pair)?,
            Rule::set => ExprKind::Set(Box::new(Expr { kind: self.collection(pair)?, span })),
            _ => match text {
                "true" | "false" => ExprKind::Truth(text == "true"),
                "none" => ExprKind::None,
                "bool" => ExprKind::Bool,
                _ if RESERVED.contains(&text) => {
                    refuse!(span, "expected a word, a number or a name, but found `{text}`")
                }
                _ => match self.cell(text, span)? {
                    Some(cell) => cell,
                    None => ExprKind::Name(self.names.intern(Self::short_text(text, span)?)),
                },
            },
        })
    }

    fn collection(&mut self, pair: Pair) -> Result<ExprKind> {
        let mut parts = pair.clone().into_inner();
        match (parts.next(), parts.next()) {
            (Some(item), Some(generator)) if generator.as_rule() == Rule::generator => {
                Ok(ExprKind::Generator(Box::new(self.expression(item)?), self.clauses(generator)?))
            }
            _ => Ok(ExprKind::List(self.expressions(pair)?)),
        }
    }

    fn postfix(&mut self, subject: Expr, pair: Pair) -> Result<ExprKind> {
        let subject = Box::new(subject);
        let span = self.span(&pair);
        Ok(match pair.as_rule() {
            Rule::arguments => ExprKind::Call(subject, self.arguments(pair)?),
            Rule::indices => ExprKind::Index(subject, self.expressions(pair)?),
            Rule::field => {
                let token = next(&mut pair.into_inner());
                ExprKind::Field(subject, Binder { name: self.names.intern(token.as_str()), span: self.span(&token) })
            }
            _ => {
                let digit = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c).unwrap_or(0) as u64;
                let value = pair.as_str().chars().fold(0u64, |n, c| n.saturating_mul(10).saturating_add(digit(c)));
                ExprKind::Chain(subject, vec![(Operator::Power, Expr { kind: ExprKind::Number(value.into()), span })])
            }
        })
    }

    fn arguments(&mut self, pair: Pair) -> Result<Vec<Argument>> {
        let mut arguments: Vec<Argument> = Vec::new();
        for part in pair.into_inner() {
            let argument = match part.as_rule() {
                Rule::named => {
                    let mut parts = part.into_inner();
                    let name = Some(self.binder(&next(&mut parts))?);
                    Argument { name, value: self.expression(next(&mut parts))? }
                }
                Rule::generator => {
                    let Argument { name, value } = arguments.remove(0);
                    let span = value.span.to(self.span(&part));
                    let kind = ExprKind::Generator(Box::new(value), self.clauses(part)?);
                    Argument { name, value: Expr { kind, span } }
                }
                _ => Argument { name: None, value: self.expression(part)? },
            };
            arguments.push(argument);
        }
        Ok(arguments)
    }

    pub(super) fn clauses(&mut self, generator: Pair) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        for clause in generator.into_inner() {
            NESTING.check(self.depth + clauses.len()).map_err(|error| error.at(self.span(&clause)))?;
            let is_filter = clause.as_rule() == Rule::filter;
            let mut parts = clause.into_inner();
            clauses.push(match is_filter {
                true => Clause::Filter(self.expression(next(&mut parts))?),
                false => Clause::Over(self.pattern(next(&mut parts))?, self.expression(next(&mut parts))?),
            });
        }
        Ok(clauses)
    }

    fn pattern(&mut self, pair: Pair) -> Result<Pattern> {
        let span = self.span(&pair);
        if !pair.as_str().starts_with('[') {
            return Ok(Pattern::Name(self.binder(&pair)?));
        }
        let parts = self.nested(span, |builder| pair.into_inner().map(|part| builder.pattern(part)).collect())?;
        Ok(Pattern::List(parts, span))
    }

    /// A token that is being declared as a name.
    pub(super) fn binder(&mut self, token: &Pair) -> Result<Binder> {
        let text = token.as_str();
        let span = self.span(token);
        let shown = excerpt(text);
        if RESERVED.contains(&text) {
            refuse!(span, "`{shown}` is part of the language, so it cannot be a name");
        } else if cell_in(text).is_some() {
            refuse!(span, "`{shown}` is a cell, so it cannot be a name");
        } else if text.starts_with(char::is_uppercase) {
            let error = Error::input(format!("`{shown}` cannot be a name, since capitals spell words"));
            return Err(error.at(span).help(format!("write `{}`", shown.to_lowercase())));
        } else if !text.starts_with(|c: char| c.is_lowercase() || c == '_') || text.contains('?') {
            refuse!(span, "`{shown}` cannot be a name: a name is a small letter, then letters, digits and `_`");
        }
        Ok(Binder { name: self.names.intern(Self::short_text(text, span)?), span })
    }
}
