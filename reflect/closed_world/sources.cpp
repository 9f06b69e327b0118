// The class path is the library's own list of opened folders and jars, so it includes what a
// manifest's Class-Path adds, and the jars are read by the library too.
#include "reflect/closed_world/sources.h"

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "reflect/closed_world/closed_world.h"
#include "reflect/upcalls.h"
#include "vm/core/files.h"
#include "vm/core/heap/strings.h"

namespace tazza::closed_world {
namespace {

namespace fs = std::filesystem;
using reflect::callForObject;
using reflect::callMethod;

constexpr std::string_view kRoot = "META-INF/native-image/";

std::optional<File> fileAt(const fs::path& path) {
  const auto* found = std::find(std::begin(kFileNames), std::end(kFileNames), path.filename());
  if (found == std::end(kFileNames)) return std::nullopt;
  return static_cast<File>(found - std::begin(kFileNames));
}

void addFile(std::vector<Source>& sources, File file, const std::string& path) {
  std::optional<std::string> text = readFile(path);
  if (!text) settings().fail("cannot read " + path + ": " + std::strerror(errno));
  sources.push_back({file, path, std::move(text).value_or("")});
}

// `Walk` is a directory iterator. The order is by name, so that it is the same everywhere.
template <typename Walk>
void addFolder(std::vector<Source>& sources, const std::string& folder) {
  std::set<fs::path> paths;
  std::error_code error;
  for (Walk walk(folder, fs::directory_options::follow_directory_symlink, error);
       !error && walk != Walk(); walk.increment(error)) {
    paths.insert(walk->path());
  }
  if (error) settings().fail("cannot read the folder " + folder + ": " + error.message());
  for (const fs::path& path : paths) {
    if (const std::optional<File> file = fileAt(path)) addFile(sources, *file, path);
  }
}

std::string textOf(Thread& thread, Handle<Object> object, std::string_view getter) {
  const auto string = callForObject(thread, object, getter, "()Ljava/lang/String;");
  return string ? standardUtf8(toUtf8(string.get())) : "";
}

void addJar(Thread& thread, std::vector<Source>& sources, Handle<Object> jar) {
  const auto entries = callForObject(thread, jar, "entries", "()Ljava/util/Enumeration;");
  while (callMethod(thread, entries, "hasMoreElements", "()Z").asInt() != 0) {
    const HandleScope scope(thread);
    const auto entry = callForObject(thread, entries, "nextElement", "()Ljava/lang/Object;");
    const std::string name = textOf(thread, entry, "getName");
    const std::optional<File> file = name.starts_with(kRoot) ? fileAt(name) : std::nullopt;
    if (!file) continue;
    const std::string path = textOf(thread, jar, "getName") + "!/" + name;
    const auto stream = callForObject(thread, jar, "getInputStream",
                                      "(Ljava/util/zip/ZipEntry;)Ljava/io/InputStream;", entry);
    const auto contents = callForObject(thread, stream, "readAllBytes", "()[B");
    if (auto* bytes = static_cast<Array*>(contents.get())) {
      sources.push_back({*file, path, std::string(bytes->elements<char>(), bytes->length)});
    } else {
      settings().fail("cannot read " + path + ": " +
                      textOf(thread, thread.handle(thread.takeException()), "toString"));
    }
    callMethod(thread, stream, "close", "()V");
  }
}

Handle<Object> fieldOf(Thread& thread, Handle<Object> object, std::string_view name) {
  for (const Class* klass = object->klass(); klass != nullptr; klass = klass->super) {
    if (const Field* field = klass->findField(name)) {
      return thread.handle(object->load(field->offset));
    }
  }
  return {};
}

void addClassPath(Thread& thread, std::vector<Source>& sources, Handle<Object> loader) {
  const Handle<Object> classPath = fieldOf(thread, loader, "ucp");
  for (int32_t index = 0; classPath; ++index) {
    const HandleScope scope(thread);
    const auto part = callForObject(thread, classPath, "getLoader",
                                    "(I)Ljdk/internal/loader/URLClassPath$Loader;", index);
    if (!part) return;
    if (const Handle<Object> jar = fieldOf(thread, part, "jar")) {
      addJar(thread, sources, jar);
    } else if (const Handle<Object> folder = fieldOf(thread, part, "dir")) {
      const std::string root = textOf(thread, folder, "getPath") + "/" + std::string(kRoot);
      if (std::error_code absent; fs::is_directory(root, absent)) {
        addFolder<fs::recursive_directory_iterator>(sources, root);
      }
    }
  }
}

}  // namespace

std::vector<Source> findSources(Thread& thread, Handle<Object> applicationLoader) {
  std::vector<Source> sources;
  for (const std::string& folder : settings().folders) {
    addFolder<fs::directory_iterator>(sources, folder);
  }
  for (const auto& [file, path] : settings().files) addFile(sources, file, path);
  addClassPath(thread, sources, applicationLoader);
  return sources;
}

}  // namespace tazza::closed_world
