#pragma once

#include "frontend/lower/module_builder.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace cudalint {

/// Lowers one function's body, or one global's initializer.
class BodyLowering {
public:
  BodyLowering(ModuleBuilder &builder, const clang::FunctionDecl *source, Function *target);

  Node body();
  Node initializer(const Variable *variable, const clang::Expr *value);

private:
  struct Label {
    int64_t id = 0;
    bool isUsed = false;
  };
  /// Where `break` and `continue` go. A `switch` leaves `next` as it was.
  struct Exits {
    Label *out = nullptr;
    Label *next = nullptr;
  };

  template <typename... Operands>
  Node make(Op op, const Type *type, Place place, Operands... operands) {
    Node node{.op = op, .type = type, .place = place};
    node.operands.reserve(sizeof...(operands));
    (node.operands.push_back(std::move(operands)), ...);
    return node;
  }
  /// A node that yields nothing.
  template <typename... Operands>
  Node step(Op op, Operands... operands) {
    return make(op, voidType, {}, std::move(operands)...);
  }
  static Node with(int64_t integer, Node node) {
    node.integer = integer;
    return node;
  }
  /// Code that is not followed, and may do whatever a call may.
  Node unseen(Reason reason, const Type *type, Place place) {
    return with(static_cast<int64_t>(reason), make(Op::Unknown, type, place));
  }
  Place placeOf(const clang::Stmt *source) { return builder.place(source->getSourceRange()); }
  /// What `expression` yields for `source`: a pointer, unless it is a scalar value.
  const Type *yieldedType(const clang::Expr *source);

  // statements.cpp
  Node statement(const clang::Stmt *source);
  Node declare(const clang::VarDecl *declaration);
  Node declarations(const clang::DeclStmt *source);
  Node branch(const clang::IfStmt *source);
  Node condition(const clang::VarDecl *declared, const clang::Expr *test);
  Node returning(const clang::ReturnStmt *source);
  Node assembly(const clang::AsmStmt *source);
  Node discard(const clang::Expr *source);

  // jumps.cpp
  Label newLabel() { return {++labelCount}; }
  Node jump(Label *label);
  Node labeled(const Label &label, Node body);
  Node loop(const clang::Stmt *source, Node test, Node prologue, const clang::Stmt *body,
            const clang::Expr *advance);
  Node switching(const clang::SwitchStmt *source);
  Node block(const clang::CompoundStmt *source);
  Node jumpTo(const clang::GotoStmt *source);

  // lost_code.cpp
  void addNamedVariables(TokenLog::Entries tokens, Node &effects,
                         const clang::LambdaExpr *except = nullptr);
  Node lostCode(TokenLog::Entries tokens);
  Node lostCaptures(const clang::LambdaExpr *lambda);
  void addLostStatements(clang::SourceLocation after, clang::SourceLocation before, Node &steps);

  // unknown_names.cpp
  const clang::Expr *retyped(const clang::Expr *source);
  Node hole(const clang::Expr *source, const clang::Expr *lost);
  Node unresolved(const clang::Expr *source);
  Node unresolvedStatement(const clang::Expr *source);
  Node unresolvedCall(const clang::Expr *source, const clang::Expr *callee,
                      llvm::ArrayRef<const clang::Expr *> arguments);
  Node guessedSize(clang::QualType type);
  Node payload(const clang::Expr *source);
  Node placeholderOperation(const clang::CallExpr *source, const Node *result);
  Node constructPlaceholder(const Node &target, const clang::CXXConstructExpr *source);

  // expressions.cpp
  /// Yields the address of a glvalue, a record or an array, and the value of anything else.
  Node expression(const clang::Expr *source);
  /// The same, but loads a scalar that the parser left unconverted because of an error.
  Node value(const clang::Expr *source);
  Node integer(int64_t number, const Type *type = nullptr);
  Node unknown(const clang::Expr *source, Reason reason = Reason::None);
  Node constant(const clang::Expr *source);
  Node constant(const clang::Expr *source, const clang::APValue &value);
  /// Whether to take the compiler's value for a constant expression, and so never run its calls.
  bool isWorthFolding(const clang::Expr *source) const;
  /// The `integer` of an `If`.
  int64_t armRuledOutBy(const clang::Expr *test) const;
  Node addressOf(const Variable *variable, Place place);
  Node load(Node address, const Type *type, Place place);
  Node convert(Node operand, const Type *type);
  Node thisPointer();
  /// The address of what a variable names, which may be captured, referred to or the result.
  Node storageOf(const clang::ValueDecl *declaration, Place place);
  Node reference(const clang::Expr *source, const clang::ValueDecl *declaration);
  Node field(Node base, const clang::FieldDecl *member, Place place);
  Node member(const clang::MemberExpr *source);
  Node element(const clang::Expr *source, Node base, Node index, clang::QualType pointer, int sign);
  std::optional<Node> coordinate(llvm::StringRef variable, llvm::StringRef axis, Place place);

  // operators.cpp
  Node read(const clang::CastExpr *source);
  Node cast(const clang::CastExpr *source);
  Node baseCast(const clang::CastExpr *source);
  Node unary(const clang::UnaryOperator *source);
  Node binary(const clang::BinaryOperator *source);
  Node compoundAssignment(const clang::CompoundAssignOperator *source);

  // calls.cpp
  Node call(const clang::CallExpr *source, const Node *result);
  std::optional<Node> intrinsic(const clang::CallExpr *source, const Node *result);
  Node forwardToLambda(const clang::CXXRecordDecl *closure);
  Node callTo(const clang::FunctionDecl *callee, Place place);
  void addArguments(Node &call, const clang::FunctionDecl *callee,
                    llvm::ArrayRef<const clang::Expr *> arguments);
  Node launch(const clang::CUDAKernelCallExpr *source);

  // objects.cpp
  /// Builds the value of `source` at `target`, which must be free of effects.
  Node initialize(const Node &target, clang::QualType type, const clang::Expr *source);
  Node initializeAggregate(const Node &target, const clang::Expr *source);
  Node initializeFromList(const Node &target, const clang::Expr *source,
                          llvm::ArrayRef<const clang::Expr *> parts,
                          const clang::FieldDecl *unionField);
  Node construct(const Node &target, clang::QualType type, const clang::CXXConstructExpr *source);
  Node closure(const Node &target, const clang::LambdaExpr *source);
  Node offset(Node address, uint64_t bytes);
  Node store(Node address, Node stored, const Type *type, Place place);
  Node materialize(const clang::Expr *source, bool outlivesExpression);
  Node destroy(const Node &address, clang::QualType type, Place place);
  Node allocate(const clang::CXXNewExpr *source);
  Node release(const clang::CXXDeleteExpr *source);
  Node memberInitializers(const clang::CXXConstructorDecl *constructor);
  Node memberDestructors(const clang::CXXDestructorDecl *destructor);

  ModuleBuilder &builder;
  clang::ASTContext &ast;
  const clang::FunctionDecl *sourceFunction;
  Function *function;
  const Type *voidType;
  const Type *boolType;
  const Type *sizeType;
  const Type *bytePointer;

  int64_t labelCount = 0;
  Exits exits;
  llvm::DenseMap<const clang::LabelDecl *, Label *> gotoLabels;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> captures;
  /// The latest variable of each name, for code of which only the tokens are left.
  llvm::DenseMap<const clang::IdentifierInfo *, const clang::VarDecl *> variablesInSight;
  clang::SourceLocation endOfScope;
  clang::FieldDecl *capturedThis = nullptr;
  /// What `this` means in a member's default initializer while an aggregate is built.
  const Node *aggregateUnderConstruction = nullptr;
};

} // namespace cudalint
