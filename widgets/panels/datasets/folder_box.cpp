#include "widgets/panels/datasets/folder_box.h"

#include "widgets/common/theme.h"

#include <QFileDialog>

namespace rigsight {

FolderBox::FolderBox(const QString& name, const QString& title, const QString& filter)
    : box_(newTextBox(name)) {
    auto* browse = new QToolButton;
    browse->setIcon(theme::icon("open"));
    browse->setToolTip("Choose…");
    rowIn(this, {box_, browse}, 2);
    setFocusProxy(box_);
    connect(box_, &QLineEdit::editingFinished, this, &FolderBox::committed);
    connect(browse, &QToolButton::clicked, this, [this, title, filter] {
        const QString start = qt(path().string());
        const QString chosen =
            filter.isEmpty() ? QFileDialog::getExistingDirectory(this, title, start)
                             : QFileDialog::getOpenFileName(this, title, start, filter + ";;All files (*)");
        if (!chosen.isEmpty()) {
            box_->setText(chosen);
            box_->setModified(true);
            Q_EMIT committed();
        }
    });
}

std::filesystem::path FolderBox::path() const {
    QString text = box_->text().trimmed();
    if (text == "~" || text.startsWith("~/"))
        text.replace(0, 1, QDir::homePath());
    return text.toStdString();
}

} // namespace rigsight
