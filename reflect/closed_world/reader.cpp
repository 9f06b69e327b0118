#include "reflect/closed_world/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "reflect/closed_world/json.h"

namespace tazza::closed_world {
namespace {

using Type = Json::Type;
using Keys = std::initializer_list<std::string_view>;

// clang-format off
constexpr std::string_view kFlags[] = {
    "allDeclaredConstructors", "allDeclaredMethods", "allDeclaredFields", "allDeclaredClasses",
    "allPublicConstructors", "allPublicMethods", "allPublicFields", "allPublicClasses",
    "queryAllDeclaredConstructors", "queryAllDeclaredMethods",
    "queryAllPublicConstructors", "queryAllPublicMethods",
    "allRecordComponents", "allPermittedSubclasses", "allNestMembers", "allSigners",
    "unsafeAllocated"};
// clang-format on

bool isAmong(std::string_view key, std::span<const std::string_view> keys) {
  return std::ranges::contains(keys, key);
}

std::string asFurtherMember(const Json& member) {
  return ", " + quoteJson(member.key) + ": " + member.toString();
}

// After an error it goes on with empty values, and keeps only the first complaint.
class Reader {
 public:
  explicit Reader(const Source& source) : source_(source) {}

  Reading run() {
    const ParsedJson parsed = parseJson(source_.text);
    if (!parsed.error.empty()) {
      fail(parsed.errorPlace, "broken JSON: " + parsed.error);
      return std::move(result_);
    }
    if (parsed.trailingComma) {
      warn(*parsed.trailingComma, "a trailing comma, which GraalVM refuses");
    }
    switch (source_.file) {
      case File::Reflection:
      case File::Jni: readClasses(parsed.root, source_.file); break;
      case File::Proxy: readProxies(parsed.root, File::Proxy); break;
      case File::Resource: readResourceFile(parsed.root); break;
      case File::Serialization:
      case File::Deny: readSerialization(parsed.root, source_.file); break;
      case File::Metadata: readMetadata(parsed.root); break;
    }
    return std::move(result_);
  }

 private:
  std::string spell(Place place) const {
    return fmt::format("{}:{}:{}", source_.path, place.line, place.column);
  }
  void warn(Place place, const std::string& text) {
    result_.warnings.push_back(spell(place) + ": " + text);
  }
  void fail(Place place, const std::string& text) {
    if (result_.error.empty()) result_.error = spell(place) + ": " + text;
  }

  bool expect(const Json& value, Type type, std::string_view what) {
    if (value.type != type) {
      fail(value.place, fmt::format("expected {}{}", what,
                                    value.key.empty() ? "" : " for " + quoteJson(value.key)));
    }
    return value.type == type;
  }
  std::span<const Json> items(const Json& value) {
    return expect(value, Type::Array, "an array") ? value.items : std::span<const Json>();
  }
  std::span<const Json> itemsAt(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    return member != nullptr ? items(*member) : std::span<const Json>();
  }
  std::string text(const Json& value) {
    return expect(value, Type::String, "a string") ? value.text : "";
  }
  std::string textAt(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    if (member == nullptr) fail(object.place, "this object has no " + quoteJson(key));
    return member != nullptr ? text(*member) : "";
  }
  std::vector<std::string> typeNames(const Json& array) {
    std::vector<std::string> names;
    for (const Json& item : items(array)) names.push_back(normalTypeName(text(item)));
    return names;
  }
  bool isSet(const Json* flag) {
    if (flag == nullptr) return false;
    if (flag->type == Type::String && (flag->text == "true" || flag->text == "false")) {
      warn(flag->place, flag->toString() + " in quotes, which GraalVM refuses");
    } else {
      expect(*flag, Type::Boolean, "true or false");
    }
    return flag->text == "true";
  }

  // Returns the members that are not read, which are the `ignored` and the unknown ones.
  std::string checkKeys(const Json& object, std::span<const std::string_view> read, Keys ignored) {
    std::string others;
    if (!expect(object, Type::Object, "an object")) return others;
    for (const Json& member : object.items) {
      if (object.find(member.key) != &member) {
        warn(member.place, "the key " + quoteJson(member.key) + " is repeated; the first counts");
      } else if (!isAmong(member.key, read)) {
        if (!isAmong(member.key, ignored) && member.key != "reason") {
          warn(member.place, "unknown key " + quoteJson(member.key));
        }
        others += asFurtherMember(member);
      }
    }
    return others;
  }
  std::string checkKeys(const Json& object, Keys read, Keys ignored = {}) {
    return checkKeys(object, std::span(read), ignored);
  }

  // It holds for what is added until the next call.
  void readCondition(const Json& object) {
    const Json* condition = object.find("condition");
    condition_ = condition != nullptr ? asFurtherMember(*condition) : "";
    conditionType_ = "";
    if (condition == nullptr) return;
    checkKeys(*condition, {"typeReachable", "typeReached"});
    const Json* reached = condition->find("typeReached");
    if (reached == nullptr || reached->type != Type::Object) {
      conditionType_ = textAt(*condition, reached != nullptr ? "typeReached" : "typeReachable");
    }
  }

  void add(const Json& origin, Entry entry, std::string otherMembers = {}) {
    entry.condition = condition_;
    entry.otherMembers = std::move(otherMembers);
    result_.entries.push_back({std::move(entry), spell(origin.place), conditionType_});
  }

  static std::string_view typeKey(const Json& object) {
    return object.find("type") != nullptr ? "type" : "name";
  }

  // "type" may be an object that stands for a proxy class or for a class's lambdas.
  bool readUnnamedType(const Json& object, File proxyFile, bool isSerializable) {
    const Json* type = object.find("type");
    if (type == nullptr || type->type != Type::Object) return false;
    checkKeys(*type, {"proxy", "lambda"});
    if (const Json* interfaces = type->find("proxy")) {
      add(*interfaces, {proxyFile, EntryKind::Proxy, {}, {}, typeNames(*interfaces)});
    }
    if (const Json* lambda = type->find("lambda"); lambda != nullptr && isSerializable) {
      add(*lambda,
          {File::Serialization, EntryKind::CapturingType, textAt(*lambda, "declaringClass")});
    }
    return true;
  }

  void readMembers(const Json& object, const Entry& type) {
    for (const std::string_view flag : kFlags) {
      if (isSet(object.find(flag))) {
        add(object, {type.file, EntryKind::Flag, type.type, std::string(flag)});
      }
    }
    for (const Json& field : itemsAt(object, "fields")) {
      std::string others = checkKeys(field, {"name"}, {"allowWrite", "allowUnsafeAccess"});
      add(field, {type.file, EntryKind::Field, type.type, textAt(field, "name")}, others);
    }
    for (const EntryKind kind : {EntryKind::Method, EntryKind::QueriedMethod}) {
      for (const Json& method :
           itemsAt(object, kind == EntryKind::Method ? "methods" : "queriedMethods")) {
        std::string others = checkKeys(method, {"name", "parameterTypes"});
        Entry entry{type.file, kind, type.type, textAt(method, "name")};
        if (const Json* parameters = method.find("parameterTypes")) {
          entry.list = typeNames(*parameters);
        }
        add(method, entry, others);
      }
    }
  }

  void readClasses(const Json& array, File file) {
    std::vector<std::string_view> keys = {"name",         "type",         "condition",
                                          "fields",       "methods",      "queriedMethods",
                                          "serializable", "jniAccessible"};
    keys.insert(keys.end(), std::begin(kFlags), std::end(kFlags));
    for (const Json& object : items(array)) {
      const std::string others = checkKeys(object, keys, {});
      readCondition(object);
      const bool isSerializable = isSet(object.find("serializable"));
      if (readUnnamedType(object, File::Proxy, isSerializable)) {
        add(object, {file, EntryKind::Verbatim, {}, object.toString()});
        continue;
      }
      const std::string_view key = typeKey(object);
      Entry type{file, key == "type" ? EntryKind::WholeType : EntryKind::Type,
                 normalTypeName(textAt(object, key))};
      add(object, type, others);
      readMembers(object, type);
      if (isSerializable) add(object, {File::Serialization, EntryKind::Serializable, type.type});
      if (isSet(object.find("jniAccessible"))) {
        type.file = File::Jni;
        add(object, type);
        readMembers(object, type);
      }
    }
  }

  void readProxies(const Json& array, File file) {
    for (const Json& proxy : items(array)) {
      const bool isBare = proxy.type == Type::Array;
      const std::string others = isBare ? "" : checkKeys(proxy, {"interfaces", "condition"});
      readCondition(proxy);
      if (const Json* interfaces = isBare ? &proxy : proxy.find("interfaces")) {
        add(proxy, {file, EntryKind::Proxy, {}, {}, typeNames(*interfaces)}, others);
      } else {
        fail(proxy.place, "this object has no \"interfaces\"");
      }
    }
  }

  void readResource(const Json& object, EntryKind kind, std::string_view key) {
    const std::string others =
        checkKeys(object, {key, "condition"}, {"module", "locales", "classNames"});
    readCondition(object);
    add(object, {File::Resource, kind, {}, textAt(object, key)}, others);
  }

  void readResources(const Json& root) {
    const auto readEach = [&](const Json& parent, const char* at, EntryKind kind, const char* key) {
      for (const Json& object : itemsAt(parent, at)) readResource(object, kind, key);
    };
    readEach(root, "globs", EntryKind::Glob, "glob");
    readEach(root, "bundles", EntryKind::Bundle, "name");
    if (const Json* lists = root.find("resources"); lists && lists->type == Type::Object) {
      checkKeys(*lists, {"includes", "excludes"});
      readEach(*lists, "includes", EntryKind::Pattern, "pattern");
      readEach(*lists, "excludes", EntryKind::ExcludedPattern, "pattern");
      return;
    }
    for (const Json& object : itemsAt(root, "resources")) {
      if (object.find("glob") != nullptr) {
        readResource(object, EntryKind::Glob, "glob");
      } else if (object.find("bundle") != nullptr) {
        readResource(object, EntryKind::Bundle, "bundle");
      } else {
        readResource(object, EntryKind::Pattern, "pattern");
      }
    }
  }

  void readResourceFile(const Json& root) {
    checkKeys(root, {"resources", "globs", "bundles"});
    readResources(root);
  }

  void readSerializedTypes(std::span<const Json> objects, File file, EntryKind kind) {
    for (const Json& object : objects) {
      const std::string others =
          checkKeys(object, {"name", "type", "condition"}, {"customTargetConstructorClass"});
      readCondition(object);
      if (!readUnnamedType(object, file, true)) {
        add(object, {file, kind, normalTypeName(textAt(object, typeKey(object)))}, others);
      }
    }
  }

  void readSerialization(const Json& root, File file) {
    if (root.type == Type::Array) {
      return readSerializedTypes(root.items, file, EntryKind::Serializable);
    }
    checkKeys(root, {"types", "lambdaCapturingTypes", "proxies"});
    readSerializedTypes(itemsAt(root, "types"), file, EntryKind::Serializable);
    readSerializedTypes(itemsAt(root, "lambdaCapturingTypes"), file, EntryKind::CapturingType);
    if (const Json* proxies = root.find("proxies")) readProxies(*proxies, file);
  }

  // "foreign" is for an API that Java 17 lacks.
  void readMetadata(const Json& root) {
    checkKeys(root, {"reflection", "jni", "serialization", "resources", "bundles"},
              {"comment", "foreign"});
    if (const Json* part = root.find("reflection")) readClasses(*part, File::Reflection);
    if (const Json* part = root.find("jni")) readClasses(*part, File::Jni);
    if (const Json* part = root.find("serialization")) {
      readSerialization(*part, File::Serialization);
    }
    readResources(root);
  }

  const Source& source_;
  Reading result_;
  std::string condition_;
  std::string conditionType_;
};

}  // namespace

Reading readConfiguration(const Source& source) { return Reader(source).run(); }

}  // namespace tazza::closed_world
