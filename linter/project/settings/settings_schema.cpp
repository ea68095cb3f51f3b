#include "project/settings/settings_schema.h"

#include "rules/rule.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <limits>

namespace cudalint {
namespace {

using llvm::json::Array;
using llvm::json::Object;

struct Key {
  llvm::StringRef name;
  llvm::StringRef description;
  llvm::StringRef example; ///< What follows the colon.
  Object schema;
  bool fitsOverride = true;
};

Object definition(const std::string &name) { return Object{{"$ref", "#/definitions/" + name}}; }
Object flag() { return Object{{"type", "boolean"}}; }
Object text() { return Object{{"type", "string"}, {"minLength", 1}}; }

Object positiveNumber() {
  return Object{
      {"type", "integer"}, {"minimum", 1}, {"maximum", std::numeric_limits<unsigned>::max()}};
}

/// One item may be written without the brackets.
Object texts() {
  return Object{{"type", Array{"array", "string", "null"}}, {"items", text()}, {"minLength", 1}};
}

Object mapOf(Object properties) {
  return Object{{"type", Array{"object", "null"}},
                {"properties", std::move(properties)},
                {"additionalProperties", false}};
}

Object architecture() {
  const Object spelled{{"type", "string"},
                       {"pattern", R"(^(sm_|compute_)?([2-9]|[1-9][0-9])\.?[0-9][af]?$)"}};
  const Object number{{"type", "number"}, {"minimum", 2}, {"maximum", 999}};
  return Object{{"anyOf", Array{Object(spelled), Object(number)}}};
}

Object optionsOf(llvm::StringRef rule) {
  if (rule == "large-local-array")
    return Object{{"bytes", positiveNumber()}};
  if (rule == "pointer-naming")
    return Object{{"host-pattern", text()}, {"device-pattern", text()}};
  return {};
}

Object rules() {
  Object properties;
  for (const Rule *rule : allRules()) {
    Object options = optionsOf(rule->id);
    Object form = definition("levelOnly");
    if (!options.empty()) {
      options["level"] = definition("level");
      form = mapOf(std::move(options));
      form["type"] = "object";
    }
    properties[rule->id] = Object{{"description", rule->summary},
                                  {"anyOf", Array{definition("level"), std::move(form)}}};
  }
  return mapOf(std::move(properties));
}

std::vector<Key> allKeys() {
  return {
      {"rules", "A level (off, on, warning or error), or options, for each rule.",
       "\n  unchecked-call: error\n  device-assert: off\n  large-local-array: {bytes: 4096}",
       rules()},
      {"strict", "Add the opt-in rules, and the strict cases of the others.", " true", flag()},
      {"fail-on-unchecked", "Exit with 1 unless every kernel is fully checked.", " true", flag()},
      {"exclude", "Files that are not checked, in the syntax of .gitignore.",
       R"( [third_party/, "*.generated.cu"])", texts(), /*fitsOverride=*/false},
      {"include-paths", "Folders to search for headers, relative to this file.", " [include]",
       texts()},
      {"defines", "Macros, as NAME or NAME=VALUE.", " [GPU, TILE=32]", texts()},
      {"architecture", "The GPU that sets the limits; by default the build's, else sm_80.",
       " sm_90", architecture()},
      {"cuda-path", "The CUDA Toolkit, or none for cudalint's own declarations.", " none", text()},
      {"pageable-access", "The GPU can read ordinary host memory, as with HMM or ATS.", " true",
       flag()},
      {"per-thread-default-stream", "The code is built with --default-stream per-thread.", " true",
       flag()},
      {"limits", "The processor time and memory that one file may take.",
       " {seconds: 60, megabytes: 2048}",
       mapOf(Object{{"seconds", positiveNumber()}, {"megabytes", positiveNumber()}})},
      {"overrides", "Other values for some paths.",
       "\n  - paths: [tests/]\n    rules: {unchecked-call: off}",
       Object{{"type", Array{"array", "null"}}, {"items", definition("override")}},
       /*fitsOverride=*/false},
  };
}

Object overrideOf(Object keys) {
  Object paths = texts();
  paths["type"] = Array{"array", "string"};
  paths["minItems"] = 1;
  paths["description"] = "The files that this applies to, in the syntax of .gitignore.";
  keys["paths"] = std::move(paths);
  Object schema = mapOf(std::move(keys));
  schema["type"] = "object";
  schema["required"] = Array{"paths"};
  return schema;
}

} // namespace

std::string settingsSchema() {
  Object atTop;
  Object inOverride;
  for (Key &key : allKeys()) {
    key.schema["description"] = key.description;
    atTop[key.name] = std::move(key.schema);
    if (key.fitsOverride)
      inOverride[key.name] = Object{{"$ref", "#/properties/" + key.name.str()}};
  }
  Object levelOnly = mapOf(Object{{"level", definition("level")}});
  levelOnly["type"] = "object";
  Object schema = mapOf(std::move(atTop));
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "cudalint's settings";
  schema["definitions"] =
      Object{{"level", Object{{"enum", Array{"off", "on", "warning", "error", false, true}}}},
             {"levelOnly", std::move(levelOnly)},
             {"override", overrideOf(std::move(inOverride))}};
  return llvm::formatv("{0:2}\n", llvm::json::Value(std::move(schema)));
}

std::string settingsTemplate() {
  std::string file =
      "## cudalint's settings for this folder and those below it. None is required.\n"
      "## 'cudalint rules' lists the rules.\n";
  for (const Key &key : allKeys()) {
    file += "\n## " + key.description.str() + "\n";
    const std::string example = (key.name + ":" + key.example).str();
    for (const llvm::StringRef line : llvm::split(example, '\n'))
      file += "# " + line.str() + "\n";
  }
  return file;
}

} // namespace cudalint
