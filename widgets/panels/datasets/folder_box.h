#pragma once

#include <QWidget>

#include <filesystem>

class QLineEdit;

namespace rigsight {

/// A path to type, with a button to choose it.
class FolderBox : public QWidget {
    Q_OBJECT
public:
    /// `name` is that of the text box. With a `filter`, as in `*.onnx`, the path is a file's.
    FolderBox(const QString& name, const QString& title, const QString& filter = "");

    QLineEdit& box() const { return *box_; }
    /// With `~` taken for the home folder.
    std::filesystem::path path() const;

Q_SIGNALS:
    /// The user has finished typing, or has chosen.
    void committed();

private:
    QLineEdit* box_;
};

} // namespace rigsight
