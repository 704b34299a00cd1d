// Runs Khronos's validator on a GLB, and fails on any error or warning: node validate.js FILE
const fs = require("fs");
const validator = require("gltf-validator");

const path = process.argv[2];
validator.validateBytes(new Uint8Array(fs.readFileSync(path))).then(
  ({ issues, info }) => {
    for (const issue of issues.messages.slice(0, 20))
      console.log(`${path}: ${issue.pointer ?? issue.offset}: ${issue.message}`);
    if (issues.numErrors + issues.numWarnings > 0) process.exitCode = 1;
    else console.log(`ok: Khronos's validator passes the mannequin and its ${info.animationCount} clips`);
  },
  (error) => {
    console.log(`${path}: ${error}`);
    process.exitCode = 1;
  },
);
