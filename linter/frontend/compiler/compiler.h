// Sets up and runs Clang, the same way for a precompiled header and for a user's file.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <functional>
#include <memory>
#include <string>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class CompilerInvocation;
class Decl;
class DiagnosticConsumer;
} // namespace clang

namespace cudalint {

llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
createInvocation(llvm::ArrayRef<std::string> arguments,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files);

using ConsumerFactory =
    std::function<std::unique_ptr<clang::ASTConsumer>(clang::CompilerInstance &)>;

void runCompiler(std::shared_ptr<clang::CompilerInvocation> invocation,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
                 clang::DiagnosticConsumer &diagnostics, const ConsumerFactory &createConsumer);

/// Whether a function's body is of no use to the analysis.
bool isBodySkipped(const clang::Decl &function);

} // namespace cudalint
