#include "project/settings/settings_file.h"
#include "project/settings/settings_schema.h"
#include "support/sandbox.h"

#include <llvm/Support/JSON.h>

namespace cudalint {
namespace {

Strings sortedKeysOfSchema() {
  const llvm::json::Value schema = llvm::cantFail(llvm::json::parse(settingsSchema()));
  const auto propertiesOf = [](const llvm::json::Value &part) {
    const llvm::json::Object *properties = part.getAsObject()->getObject("properties");
    return properties ? *properties : llvm::json::Object();
  };
  Strings keys;
  llvm::json::Object top = propertiesOf(schema);
  for (const auto &[name, part] : top)
    keys.push_back(name.str());
  for (const auto &[name, part] : propertiesOf(top["limits"]))
    keys.push_back("limits." + name.str());
  for (const auto &[rule, forms] : propertiesOf(top["rules"]))
    for (const auto &[name, part] : propertiesOf(forms.getAsObject()->getArray("anyOf")->back()))
      if (name.str() != "level")
        keys.push_back("rules." + rule.str() + "." + name.str());
  llvm::sort(keys);
  return keys;
}

TEST(SettingsSchema, HasTheKeysOfTheParser) {
  Strings keys = keysOfSection();
  keys.insert(keys.end(), {"exclude", "overrides"});
  llvm::sort(keys);
  EXPECT_EQ(sortedKeysOfSchema(), keys);
}

TEST(SettingsSchema, JudgesAsTheParserDoes) {
  const std::vector<std::pair<std::string, bool>> documents{
      {"{}", true},
      {"rules: {device-assert: off, shared-race: error, copy-size: true}", true},
      {"rules: {device-assert: {level: warning}, large-local-array: {bytes: 1}}", true},
      {"rules: {pointer-naming: {level: on, host-pattern: a, device-pattern: b}}", true},
      {"rules:", true},
      {"defines: GPU", true},
      {"architecture: 90", true},
      {"architecture: 8.6", true},
      {"architecture: sm_100a", true},
      {"overrides: [{paths: a, strict: true, limits: {seconds: 5}}]", true},
      {"rule: {}", false},
      {"rules: {device-asert: off}", false},
      {"rules: {device-assert: loud}", false},
      {"rules: {device-assert: }", false},
      {"rules: {device-assert: {bytes: 4}}", false},
      {"strict: 2", false},
      {"limits: {seconds: 0}", false},
      {"limits: {minutes: 1}", false},
      {"defines: {A: 1}", false},
      {"architecture: ampere", false},
      {"overrides: [{strict: true}]", false},
      {"overrides: [{paths: []}]", false},
      {"overrides: [{paths: a, exclude: b}]", false}};
  const Sandbox sandbox;
  sandbox.write("schema.json", settingsSchema());
  for (const auto &[index, document] : llvm::enumerate(documents))
    sandbox.write("case" + std::to_string(index) + ".yaml", document.first + "\n");
  const Outcome outcome =
      sandbox.shell("\"$REPOSITORY\"/scripts/validate-json schema.json case*.yaml 2>&1");
  for (const auto &[index, document] : llvm::enumerate(documents)) {
    const auto &[text, isValid] = document;
    EXPECT_EQ(llvm::expectedToOptional(parseSettings(text, "/")).has_value(), isValid) << text;
    EXPECT_THAT(outcome.out, HasSubstr("case" + std::to_string(index) +
                                       (isValid ? ".yaml valid" : ".yaml invalid")))
        << text;
  }
}

TEST(SettingsSchema, IsPublished) {
  EXPECT_EQ(contentsOf(repositoryPath("docs/cudalint.schema.json")), Sandbox().lint("schema").out)
      << "run ./dev docs";
}

TEST(Init, WritesSettingsThatChangeNothingUntilUncommented) {
  const Sandbox sandbox;
  sandbox.write("a.cu", faultyKernel);
  EXPECT_THAT(sandbox.shell("cudalint init && cudalint").places(), ElementsAre("a.cu:2"));
  const Outcome uncommented = sandbox.shell("sed -i 's/^# //' .cudalint.yaml && cudalint");
  EXPECT_THAT(uncommented.err, HasSubstr("No findings"));
  const Outcome outcome =
      sandbox.shell(R"(cudalint schema >schema.json && cp .cudalint.yaml copy.yaml &&
    "$REPOSITORY"/scripts/validate-json schema.json copy.yaml)");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Init, KeepsExistingSettings) {
  const Sandbox sandbox;
  sandbox.write(".cudalint.yaml", "strict: true\n");
  EXPECT_EQ(sandbox.lint("init").status, 2);
  EXPECT_EQ(contentsOf(sandbox.path(".cudalint.yaml")), "strict: true\n");
}

} // namespace
} // namespace cudalint
