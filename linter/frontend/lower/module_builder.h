#pragma once

#include "frontend/lower/lower.h"
#include "frontend/mend/retyper.h"
#include "model/module.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <llvm/ADT/DenseMap.h>

#include <deque>

namespace cudalint {

/// Gives each of Clang's files, types and declarations its one counterpart in the module. A
/// function's body is lowered only after something has named the function.
class ModuleBuilder {
public:
  ModuleBuilder(const ParsedUnit &unit, Module &module);

  clang::ASTContext &context() const { return ast; }
  Retyper &retyper() { return retyping; }
  Place place(clang::SourceRange range);
  bool isSystem(const clang::Decl *declaration) const;
  bool hasErrors() const { return !errors.empty(); }
  bool hasErrorIn(Place extent) const {
    return llvm::any_of(errors, [&](Place error) { return extent.contains(error); });
  }
  /// The tokens between two others, if the unit has errors and so may have lost some.
  TokenLog::Entries tokensInDoubt(clang::SourceLocation after, clang::SourceLocation before) const {
    return errors.empty() ? TokenLog::Entries() : tokens.between(after, before);
  }

  const Type *type(clang::QualType source);
  const Type *pointerTo(clang::QualType pointee);
  uint64_t offsetOf(const clang::FieldDecl *field) const;
  /// Nothing for a virtual base, whose place depends on the object.
  std::optional<uint64_t> offsetOf(const clang::CXXRecordDecl *derived,
                                   const clang::CXXBaseSpecifier &base) const;

  const Variable *variable(const clang::VarDecl *declaration);
  Variable *temporary(const Type *type, Place place, llvm::StringRef name = "temporary");
  /// `isMadeUp` is for an instantiation that no code asks for.
  const Function *function(const clang::FunctionDecl *declaration, bool isMadeUp = false);
  /// Stands for a callee that the parser could not resolve.
  const Function *undeclaredFunction(llvm::StringRef name);

  void lowerPendingBodies();
  /// The instantiations of kernels that are named but have no body yet.
  std::vector<std::pair<clang::FunctionDecl *, const Function *>> omittedKernels() const;
  /// Gives one of those its body after all.
  void addOmittedBody(clang::FunctionDecl *declaration);

private:
  const SourceFile *file(clang::FileID id);
  void describeType(clang::QualType source, Type &target);
  void describeRecord(const clang::RecordDecl *record, Type &target);
  void addFields(const clang::RecordDecl *record, uint64_t offset, Type &target);
  Function::Origin originOf(const clang::FunctionDecl *declaration) const;
  void describeSignature(const clang::FunctionDecl *declaration, Function &target);
  bool isOneInstantiationTooMany(const clang::FunctionDecl *declaration);
  /// Returns whether that met an error.
  bool instantiateIfNeeded(const clang::FunctionDecl *declaration);

  clang::Sema &sema;
  clang::ASTContext &ast;
  Placeholders &placeholders;
  Retyper retyping;
  Module &module;
  std::vector<Place> errors;
  const TokenLog &tokens;
  const Function *lowering = nullptr; ///< What it calls inherits its made-up template arguments.
  std::vector<const clang::FunctionDecl *> omitted;
  llvm::DenseMap<clang::FileID, const SourceFile *> files;
  llvm::DenseMap<void *, const Type *> types;
  llvm::DenseMap<const clang::VarDecl *, Variable *> variables;
  llvm::DenseMap<const clang::FunctionDecl *, Function *> functions;
  llvm::DenseMap<const clang::FunctionDecl *, unsigned> instantiationCounts;
  std::deque<std::pair<const clang::FunctionDecl *, Function *>> pendingBodies;
};

} // namespace cudalint
