#include "core/io/sdf/sdf_include.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/model/world.h"

namespace rigsight {

namespace {

/// The template that a build would turn into `file`; empty when there is none.
fs::path templateOf(const fs::path& file) {
    for (const char* ending : {".jinja", ".jinja2", ".j2", ".erb", ".em", ".in", ".xacro"})
        if (fs::path source = file.string() + ending; isFile(source))
            return source;
    return {};
}

} // namespace

std::string whyNotGenerated(const fs::path& file) {
    const fs::path source = isFile(file) ? fs::path() : templateOf(file);
    if (source.empty())
        return "";
    return inQuotes(file.parent_path().lexically_normal().string()) + " is there, but its " +
           file.filename().string() + " must be generated from " + source.filename().string() +
           "; build its package first";
}

fs::path modelFileIn(Reader& reader, const fs::path& folder) {
    fs::path best = folder / "model.sdf";
    if (!isFile(folder / "model.config"))
        return best;
    std::vector<double> bestVersion;
    try {
        for (const Element* sdf : reader.open(folder / "model.config").childrenNamed("sdf")) {
            // Versions are compared as lists of numbers, so that 1.10 comes after 1.9.
            const auto version =
                parseNumbers(replaceAll(sdf->attribute("version"), ".", " ")).value_or(std::vector<double>{});
            if (!isFile(best) && !templateOf(folder / sdf->value.text).empty())
                best = folder / sdf->value.text;
            if (isFile(folder / sdf->value.text) && version >= bestVersion) {
                best = folder / sdf->value.text;
                bestVersion = version;
            }
        }
    } catch (const Failure& failure) {
        const Diagnostic& cause = failure.diagnostic();
        reader.problems().warning(cause.where, cause.code, cause.message);
    }
    return best;
}

const Element* openInclude(Reader& reader, const Element& include) {
    const Element* uri = include.child("uri") ? include.child("uri") : include.child("filename"); // SDF 1.2
    if (!uri || uri->value.text.empty()) {
        reader.error(include, "value-invalid", "<include> has no <uri>");
        return nullptr;
    }
    if (const Element* generated = reader.findVirtualFile(uri->value.text))
        return generated;
    auto file = reader.find(*uri, uri->value.text);
    if (file && isFolder(*file)) {
        file = modelFileIn(reader, *file);
        reader.world().references.back().file = *file;
    }
    if (!file || !reader.sources().exists(*file)) {
        std::string cause = file ? whyNotGenerated(*file) : "";
        if (cause.empty())
            cause = file ? inQuotes(file->parent_path().string()) +
                               " is there, but holds no model.sdf and no file that its model.config lists"
                         : cannotFind("model", uri->value.text);
        reader.warning(*uri, "include-not-found", cause);
        return nullptr;
    }
    try {
        return &reader.open(*file);
    } catch (const Failure& failure) {
        reader.problems().add(failure.diagnostic());
        return nullptr;
    }
}

} // namespace rigsight
