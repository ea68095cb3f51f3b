// Stands in for the statements that error recovery left out of the tree.
#include "frontend/lower/body_lowering.h"

namespace cudalint {
namespace {

namespace tok = clang::tok;

bool holds(TokenLog::Entries tokens, std::initializer_list<tok::TokenKind> kinds) {
  return llvm::any_of(
      tokens, [&](const TokenLog::Entry &entry) { return llvm::is_contained(kinds, entry.kind); });
}

/// Whether the name at `index` is assigned, or has its address taken.
bool mayBeChanged(TokenLog::Entries tokens, size_t index) {
  return holds(tokens.take_front(index).take_back(),
               {tok::amp, tok::plusplus, tok::minusminus, tok::greatergreater}) ||
         holds(tokens.drop_front(index + 1).take_front(),
               {tok::equal, tok::plusequal, tok::minusequal, tok::starequal, tok::slashequal,
                tok::percentequal, tok::ampequal, tok::pipeequal, tok::caretequal,
                tok::lesslessequal, tok::greatergreaterequal, tok::plusplus, tok::minusminus});
}

bool isCaptured(const clang::LambdaExpr &lambda, const clang::VarDecl *variable) {
  return llvm::any_of(lambda.captures(), [&](const clang::LambdaCapture &capture) {
    return capture.capturesVariable() && capture.getCapturedVar() == variable;
  });
}

} // namespace

/// Hands `effects` each variable that the tokens name, unless `except` captures it.
void BodyLowering::addNamedVariables(TokenLog::Entries tokens, Node &effects,
                                     const clang::LambdaExpr *except) {
  for (const auto [index, entry] : llvm::enumerate(tokens)) {
    const clang::VarDecl *named = entry.name ? variablesInSight.lookup(entry.name) : nullptr;
    if (!named || (except && isCaptured(*except, named)))
      continue;
    const Type *type = builder.type(named->getType().getNonReferenceType());
    Node address = storageOf(named, effects.place);
    if (type->isPointer() && !mayBeChanged(tokens, index))
      effects.operands.push_back(load(std::move(address), type, effects.place));
    else if (!type->isIntegerLike() || mayBeChanged(tokens, index))
      effects.operands.push_back(std::move(address));
  }
}

/// A lambda does not capture what only its lost statements name, so it is handed over here.
Node BodyLowering::lostCaptures(const clang::LambdaExpr *lambda) {
  Node effects = make(Op::Unknown, voidType, placeOf(lambda));
  if (lambda->getCaptureDefault() != clang::LCD_None && builder.hasErrorIn(effects.place))
    addNamedVariables(builder.tokensInDoubt(lambda->getBeginLoc(), lambda->getEndLoc()), effects,
                      lambda);
  return effects.operands.empty() ? step(Op::Nothing) : effects;
}

Node BodyLowering::lostCode(TokenLog::Entries tokens) {
  const Place place = builder.place({tokens.front().location, tokens.back().location});
  Node effects = unseen(Reason::ParseError, voidType, place);
  if (function)
    function->hasErrors = true;
  if (function && function->isMethod)
    effects.operands.push_back(thisPointer());
  addNamedVariables(tokens, effects);
  if (!holds(tokens, {tok::kw_return, tok::kw_break, tok::kw_continue, tok::kw_goto}))
    return effects;
  return step(Op::Sequence, std::move(effects),
              step(Op::If, make(Op::Unknown, boolType, {}), make(Op::Return, voidType, place),
                   step(Op::Nothing)));
}

void BodyLowering::addLostStatements(clang::SourceLocation after, clang::SourceLocation before,
                                     Node &steps) {
  const TokenLog::Entries tokens =
      builder.tokensInDoubt(after, before).drop_until([](const TokenLog::Entry &entry) {
        return entry.kind != tok::semi;
      });
  // A pragma's arguments lie between statements too.
  if (holds(tokens, {tok::identifier}) && holds(tokens, {tok::semi, tok::r_brace}))
    steps.operands.push_back(lostCode(tokens));
}

} // namespace cudalint
