#pragma once

#include "app/arguments/model_arguments.h"
#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"

#include <map>

namespace rigsight {

/// The arguments that every verb which edits a model takes, and the way that they all run.
class EditArguments {
public:
    /// `subjects` are the kinds of thing that the verb works on; each gets an option such as `--sensor`.
    std::vector<Option> around(std::vector<Option> own, const std::vector<Entity::Kind>& subjects);

    const ModelArguments& model() const { return model_; }
    bool isDryRun() const { return dryRun_; }
    bool hasSubject() const;
    /// The one that the user has named. Throws UsageError or Failure.
    Entity subjectIn(const Document& document) const;

    /// Opens the file, makes the edit, and saves it or prints its diff. A refusal lists the flags that would
    /// do.
    ExitStatus run(const EditMaker& make) const;
    /// The same with the file read in another way.
    ExitStatus run(const EditMaker& make, const ReadOptions& options) const;

private:
    void apply(Document& document, const EditMaker& make) const;

    ModelArguments model_;
    std::map<Entity::Kind, std::string> subjects_;
    EditConsent consent_;
    bool dryRun_ = false;
};

/// Six numbers, with units or not. Throws UsageError.
Pose parsePoseOption(const std::string& text);

} // namespace rigsight
