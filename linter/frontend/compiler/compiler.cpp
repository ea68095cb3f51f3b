#include "frontend/compiler/compiler.h"

#include "frontend/compiler/followed_headers.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>

namespace cudalint {
namespace {

class Action : public clang::ASTFrontendAction {
public:
  explicit Action(ConsumerFactory createConsumer) : createConsumer(std::move(createConsumer)) {}

  clang::TranslationUnitKind getTranslationUnitKind() override {
    return getCompilerInstance().getLangOpts().CompilingPCH ? clang::TU_Prefix : clang::TU_Complete;
  }

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef /*path*/) override {
    return createConsumer(compiler);
  }

private:
  ConsumerFactory createConsumer;
};

} // namespace

llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
createInvocation(llvm::ArrayRef<std::string> arguments,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  std::vector<const char *> pointers;
  for (const std::string &argument : arguments)
    pointers.push_back(argument.c_str());

  clang::DiagnosticOptions diagnosticOptions;
  clang::TextDiagnosticBuffer messages;
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(*files, diagnosticOptions, &messages,
                                                             /*ShouldOwnClient=*/false);
  options.VFS = std::move(files);
  std::shared_ptr<clang::CompilerInvocation> invocation =
      clang::createInvocation(pointers, options);
  if (messages.err_begin() != messages.err_end())
    return llvm::createStringError("bad compiler flags: " + messages.err_begin()->second);
  if (!invocation)
    return llvm::createStringError("bad compiler flags");
  invocation->getFrontendOpts().SkipFunctionBodies = true;
  invocation->getFrontendOpts().DisableFree = false;
  return invocation;
}

void runCompiler(std::shared_ptr<clang::CompilerInvocation> invocation,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
                 clang::DiagnosticConsumer &diagnostics, const ConsumerFactory &createConsumer) {
  clang::CompilerInstance compiler(std::move(invocation));
  compiler.setVirtualFileSystem(std::move(files));
  compiler.createDiagnostics(&diagnostics, /*ShouldOwnClient=*/false);
  // Templates are not instantiated after a fatal error.
  compiler.getDiagnostics().setFatalsAsError(true);
  Action action(createConsumer);
  compiler.ExecuteAction(action);
}

bool isBodySkipped(const clang::Decl &function) {
  const clang::SourceManager &sources = function.getASTContext().getSourceManager();
  const clang::SourceLocation location = sources.getExpansionLoc(function.getLocation());
  return sources.isInSystemHeader(location) && !isFollowedHeader(sources.getFilename(location));
}

} // namespace cudalint
