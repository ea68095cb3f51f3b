#pragma once

#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/Decl.h>

namespace cudalint {

/// A closure that captures a variable of an erroneous type stays valid in Clang, which then never
/// ends working out its layout. An invalid record has none.
class ErroneousRecords : public clang::ASTMutationListener {
public:
  void CompletedTagDefinition(const clang::TagDecl *tag) override {
    const auto *record = llvm::dyn_cast<clang::RecordDecl>(tag);
    const auto isErroneous = [](const clang::FieldDecl *field) {
      const clang::QualType type = field->getType();
      return type->containsErrors() && !type->isPointerType() && !type->isReferenceType();
    };
    if (record && !record->isDependentContext() && llvm::any_of(record->fields(), isErroneous))
      const_cast<clang::RecordDecl *>(record)->setInvalidDecl();
  }
};

} // namespace cudalint
