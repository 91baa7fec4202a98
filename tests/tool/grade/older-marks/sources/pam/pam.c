#!/bin/sh
# main()
cat
