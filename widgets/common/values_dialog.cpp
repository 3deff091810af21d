#include "widgets/common/values_dialog.h"

#include "core/io/world_reader.h"
#include "widgets/common/text.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace rigsight {
namespace {

class ValuesDialog : public QDialog {
public:
    ValuesDialog(QWidget* parent, const XacroNeeds& needs, ReadOptions& options)
        : QDialog(parent), needs_(needs), options_(options) {
        setWindowTitle(needs.macros.empty() ? "Values for the fragment" : "Call a macro");
        setMinimumWidth(420);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(wrappedLabel(
            needs.macros.empty() ? "This text uses names that it does not define."
                                 : "This text only defines macros. Choose one and give its parameters.",
            "muted"));
        if (!needs.macros.empty()) {
            layout->addWidget(macro_ = new QComboBox);
            for (const auto& entry : needs.macros)
                macro_->addItem(qt(entry.first));
            macro_->setCurrentText(qt(needs.called));
            connect(macro_, &QComboBox::currentIndexChanged, this, &ValuesDialog::listFields);
        }
        layout->addLayout(form_);
        layout->addStretch();
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        layout->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        listFields();
    }

    void accept() override {
        for (const QLineEdit* field : findChildren<QLineEdit*>()) {
            if (field->text().isEmpty())
                options_.arguments.erase(field->objectName().toStdString());
            else
                options_.arguments[field->objectName().toStdString()] = field->text().toStdString();
        }
        if (macro_)
            options_.macro = macro_->currentText().toStdString();
        QDialog::accept();
    }

private:
    void listFields() {
        while (form_->rowCount() > 0)
            form_->removeRow(0);
        const std::string macro = macro_ ? macro_->currentText().toStdString() : "";
        std::vector<XacroNeeds::Parameter> fields =
            macro_ ? needs_.macros.at(macro) : std::vector<XacroNeeds::Parameter>();
        const auto add = [&](const std::string& name) {
            if (macro == needs_.called && std::ranges::count(fields, name, &XacroNeeds::Parameter::name) == 0)
                fields.push_back({name});
        };
        std::ranges::for_each(needs_.undefined, add);
        for (const auto& given : options_.arguments)
            add(given.first);
        for (const auto& [name, fallback] : fields) {
            auto* field =
                new QLineEdit(options_.arguments.contains(name) ? qt(options_.arguments.at(name)) : "");
            field->setObjectName(qt(name));
            field->setPlaceholderText(qt(fallback));
            form_->addRow(plainLabel(qt(name)), field);
        }
    }

    const XacroNeeds& needs_;
    ReadOptions& options_;
    QComboBox* macro_ = nullptr;
    QFormLayout* form_ = new QFormLayout;
};

} // namespace

bool wantsValues(const XacroNeeds& needs) {
    return !needs.undefined.empty() || (!needs.macros.empty() && needs.called.empty());
}

bool askForValues(QWidget* parent, const XacroNeeds& needs, ReadOptions& options) {
    return ValuesDialog(parent, needs, options).exec() == QDialog::Accepted;
}

} // namespace rigsight
