#pragma once

namespace rigsight {

/// What the user has agreed to. Without it, an edit fails with the code `edit-shared` or `edit-computed`.
struct EditConsent {
    bool shared = false; ///< To change whatever else the same text feeds.
    /// To overwrite an expression with the value; unless `shared`, at a place that feeds this sensor alone.
    bool replaceExpression = false;
};

} // namespace rigsight
