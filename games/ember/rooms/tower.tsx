<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tower" tilewidth="16" tileheight="16" tilecount="320" columns="32">
 <image source="../art/tower.png" width="512" height="160"/>
</tileset>
