#include "widgets/session/recovery.h"

#include "core/document/journal.h"
#include "core/render/assets/assets.h"
#include "widgets/common/long_job.h"
#include "widgets/common/prompts.h"

#include <QDir>
#include <QMessageBox>
#include <QUuid>

namespace rigsight {
namespace {

QString journalFolder() {
    const QString state = qEnvironmentVariable("XDG_STATE_HOME");
    return (state.startsWith('/') ? state : QDir::homePath() + "/.local/state") + "/rigsight/unsaved";
}

/// Locks the journal. Returns null if a running process holds the lock.
std::unique_ptr<QLockFile> takeLockOf(const QString& journal) {
    auto lock = std::make_unique<QLockFile>(journal + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock() ? std::move(lock) : nullptr;
}

} // namespace

Recovery::Recovery(Workspace& workspace, QWidget* window)
    : QObject(window),
      workspace_(workspace),
      window_(window),
      file_(journalFolder() + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".json") {
    connect(&workspace, &Workspace::textChanged, this, [this] {
        if (!pause_.isActive())
            pause_.start();
    });
}

Recovery::~Recovery() {
    QFile::remove(file_);
}

void Recovery::write() try {
    if (!workspace_.isModified()) {
        QFile::remove(file_);
        return;
    }
    if (!lock_) {
        createFolder(QFileInfo(file_).path().toStdString());
        QFile::setPermissions(QFileInfo(file_).path(),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        lock_ = takeLockOf(file_);
    }
    writeFile(file_.toStdString(), journalOf(*workspace_.document(), workspace_.texts()));
} catch (const Failure& failure) {
    if (!std::exchange(warned_, true))
        Q_EMIT workspace_.statusMessage(
            "Unsaved edits cannot be kept safe from a crash: " + qt(failure.diagnostic().message) + ".");
}

void Recovery::offer() {
    for (const QFileInfo& journal : QDir(journalFolder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time))
        if (const auto lock = takeLockOf(journal.filePath()); lock && offerJournal(journal.filePath()))
            return;
}

bool Recovery::offerJournal(const QString& file) try {
    const Journal journal = readJournal(file.toStdString());
    QMessageBox box(QMessageBox::Question, "Rigsight",
                    QString("Rigsight stopped with unsaved edits to %1. Recover them?")
                        .arg(qt(journal.file.filename().string())),
                    {}, window_);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(
        tooltipOf(journal.file.string() + "\nLast edited " +
                  QLocale().toString(QFileInfo(file).lastModified(), QLocale::ShortFormat).toStdString()));
    QPushButton* recover = withName("recover", box.addButton("Recover", QMessageBox::AcceptRole));
    box.setEscapeButton(box.addButton("Later", QMessageBox::RejectRole));
    box.addButton(QMessageBox::Discard);
    box.setDefaultButton(recover);
    if (box.exec() == QMessageBox::Discard)
        QFile::remove(file);
    if (box.clickedButton() != recover)
        return false;

    std::optional<Document> document;
    if (auto failure =
            runLongJob("Recovering", [&] { document = documentOf(journal, std::make_shared<Assets>()); })) {
        failure->message += ". The edits are still in " + file.toStdString();
        throw Failure(*failure);
    }
    workspace_.open(std::move(*document));
    for (const Journal::Text& text : journal.texts)
        if (text.typed != text.edited)
            workspace_.type(workspace_.document()->sources().idOf(text.path), text.typed, false);
    write();
    if (QFile::exists(file_) || !workspace_.isModified())
        QFile::remove(file);
    return true;
} catch (const Failure& failure) {
    tell(window_, failure.diagnostic());
    if (failure.diagnostic().code == "file-unreadable" &&
        failure.diagnostic().where.file == file.toStdString())
        QFile::rename(file, file + ".damaged");
    return false;
}

} // namespace rigsight
