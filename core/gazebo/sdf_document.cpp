#include "core/gazebo/sdf_document.h"

#include "core/sensors/params/param.h"

#include <set>

namespace rigsight {

Element sdfRoot(const Target& target) {
    Element root{.name = "sdf"};
    root.set("version", std::string(target.sdfVersion));
    return root;
}

void declarePrefixes(Element& top) {
    std::set<std::string> prefixes;
    forEachElement(top, [&](const Element& element) {
        const auto note = [&](const std::string& name) {
            if (const std::string prefix = name.substr(0, name.find(':'));
                prefix != name && !prefix.starts_with("xml") && !element.findAttribute("xmlns:" + prefix) &&
                prefix != "rigsight")
                prefixes.insert(prefix);
        };
        note(element.name);
        for (const Attribute& attribute : element.attributes)
            note(attribute.name);
    });
    for (const std::string& prefix : prefixes)
        if (!top.findAttribute("xmlns:" + prefix))
            top.set("xmlns:" + prefix, prefix == "gz" ? "http://gazebosim.org/schema" : "urn:" + prefix);
    forEachElement(top, [](Element& element) {
        if (element.name.starts_with(ownPrefix) && !element.findAttribute("xmlns:rigsight"))
            element.set("xmlns:rigsight", std::string(ownNamespace));
    });
}

} // namespace rigsight
