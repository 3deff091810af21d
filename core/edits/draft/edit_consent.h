#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace rigsight {

struct Diagnostic;
class Document;
struct Edit;

/// What the user has agreed to. Without it, an edit fails with the code `edit-shared`, `edit-computed` or
/// `edit-installed`.
struct EditConsent {
    bool shared = false; ///< To change whatever else the same text feeds.
    /// To overwrite an expression with the value; unless `shared`, at a place that feeds this sensor alone.
    bool replaceExpression = false;
    bool useOverride = false; ///< To write the change into the `<include>` of a model, not into its file.
    bool useCopy = false;     ///< To copy an installed file beside the opened one, and edit that.
    bool wholeCall = false;   ///< To remove the macro call that makes a sensor, with all else that it makes.
};

/// One kind of consent, as each front end offers it.
struct EditChoice {
    bool EditConsent::* grants;
    std::string_view flag;
    std::string_view button;
    std::string_view effect;
};

std::span<const EditChoice> editChoices();

/// Works out an edit. Throws Failure.
using EditMaker = std::function<Edit(const Document&, EditConsent)>;

/// One edit that makes each of `steps` on the result of the last.
Edit chainEdits(const Document& original, const std::vector<EditMaker>& steps, EditConsent consent);

/// The choices that get the edit past `refusal`, found by trying each.
std::vector<const EditChoice*> choicesAfter(const Diagnostic& refusal, const Document& document,
                                            const EditMaker& make, EditConsent given);

} // namespace rigsight
