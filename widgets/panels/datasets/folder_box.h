#pragma once

// A text box for a folder or file path, with a browse button.

#include "widgets/common/controls.h"

#include <filesystem>

namespace rigsight {

class FolderBox : public QWidget {
    Q_OBJECT
public:
    /// `name` is the text box's object name. Given a `filter` such as `*.onnx`, the button picks a file
    /// instead of a folder.
    FolderBox(const QString& name, const QString& title, const QString& filter = "");

    QLineEdit& box() const { return *box_; }
    /// Returns the path, with a leading `~` expanded to the home folder. Empty if nothing is typed.
    std::filesystem::path path() const;

Q_SIGNALS:
    /// The user has finished typing a path, or has picked one.
    void committed();

private:
    QLineEdit* box_;
};

} // namespace rigsight
