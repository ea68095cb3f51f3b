#include "fixes/extension.h"

#include "analysis/trace/events.h"
#include "fixes/source_text.h"

namespace cudalint {
namespace {

bool includesTorch(const SourceFile &file) {
  return includes(file, "torch/") || includes(file, "ATen/") || includes(file, "c10/");
}

bool isTorchs(const Type &type) {
  llvm::StringRef name = type.name;
  name.consume_front("const ");
  return name.starts_with("at::") || name.starts_with("c10::");
}

} // namespace

bool usesTorch(const Module &module) {
  return llvm::any_of(module.files, includesTorch) || llvm::any_of(module.types, isTorchs);
}

bool includesClassicTorch(const Module &module) {
  return llvm::any_of(module.files, [](const SourceFile &file) {
    return includes(file, "ATen/") || includes(file, "c10/") ||
           (includes(file, "torch/") && !includes(file, "torch/csrc/stable/") &&
            !includes(file, "torch/headeronly/"));
  });
}

bool isInExtension(const Analysis &analysis, const Event &event) {
  const auto isBinding = [](const Function *caller) {
    return includesTorch(*caller->place.file) ||
           llvm::any_of(caller->parameters,
                        [](const Variable *parameter) { return isTorchs(*parameter->type); });
  };
  return usesTorch(analysis.module()) || anyActivation(event, [&](const CallSite &call) {
           return !call.caller &&
                  llvm::any_of(analysis.program.outsideCallersOf(call.callee), isBinding);
         });
}

bool mustNotThrow(const Event &site) {
  return anyActivation(site, [](const CallSite &call) {
    const llvm::StringRef head = call.callee->extent.text().split('{').first;
    return call.callee->isDestructor ||
           (head.contains("noexcept") && !head.contains("noexcept(false)"));
  });
}

bool mayAbort(const Analysis &analysis, const Event &event) {
  const auto hasNoCatcher = [](const CallSite &call) {
    return call.callee->isMain() || call.callee->hasCLinkage;
  };
  return (mustNotThrow(event) || anyActivation(event, hasNoCatcher)) &&
         !isInExtension(analysis, event);
}

} // namespace cudalint
