#include "tests/support/scratch.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const rigsight::Scratch settings;
    const rigsight::Variable home("HOME", settings.folder());
    const rigsight::Variable config("XDG_CONFIG_HOME", settings.folder());
    const rigsight::Variable state(
        "XDG_STATE_HOME",
        qEnvironmentVariable("RIGSIGHT_TEST_STATE", QString::fromStdString(settings.folder())).toStdString());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    rigsight::theme::apply(rigsight::theme::Mode::Dark);
    return RUN_ALL_TESTS();
}
