// A fixture with a small SDF model, and edits of its text.
#pragma once

#include "core/base/text.h"
#include "core/document/document.h"
#include "tests/support/worlds.h"

namespace rigsight {

class SmallDocumentTest : public testing::Test {
protected:
    /// A model with one link of that name, on line 3.
    static std::string modelWithLink(const std::string& name) {
        return "<sdf version='1.9'>\n<model name='m'>\n<link name='" + name + "'/>\n</model>\n</sdf>\n";
    }

    Edit editTo(const std::string& newText, const std::string& label = "Edit") const {
        return {label, {minimalSplice(document.sources(), 0, newText)}};
    }

    const std::string& text() const { return document.sources().file(0).text(); }
    const std::string& linkName() const { return document.world().links.at(0).name; }

    Scratch scratch;
    Document document = openText(scratch, modelWithLink("a"), "m.sdf");
};

} // namespace rigsight
