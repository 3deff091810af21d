#include "widgets/theme.h"

#include <QApplication>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const QApplication application(argc, argv);
    rigsight::theme::apply();
    return RUN_ALL_TESTS();
}
