extends: stylelint-config-recommended
